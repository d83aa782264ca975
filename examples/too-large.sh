#!/bin/sh
# A snapshot and a picture of a grid that is never held at a byte a cell.
# It writes cheese.pbm, hour-1000.pbm and heatmap.png in FOLDER, and replaces any that are there.
set -eu
folder=${1:?No folder is given. Usage: sh too-large.sh FOLDER [SIDE]} side=${2:-40000}
cheese_melt() { npx --no -- cheese-melt "$@"; }

cheese_melt generate swiss "$side" --format pbm > "$folder/cheese.pbm"
cheese_melt "$folder/cheese.pbm" --at 1000 --format pbm > "$folder/hour-1000.pbm"
cheese_melt "$folder/cheese.pbm" --heatmap "$folder/heatmap.png" --force
