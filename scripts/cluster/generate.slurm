#!/usr/bin/env bash
# One shard of a new world, as a task of a Slurm array:
#
#   sbatch --array=1-16 generate.slurm 16 shards --game java-26.2 --jar server.jar --seed 404 --radius 20000
#   worldloom generate --merge shards/* -o world
#
# The arguments are the number of shards, a folder that all nodes share, and those of `worldloom generate`. A task that
# is requeued or submitted again keeps the regions that it has written. The merge names any shard that is unfinished.
#
#SBATCH --job-name=worldloom-generate
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

if [ $# -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
  echo "usage: sbatch --array=1-SHARDS generate.slurm SHARDS FOLDER ARGUMENTS..." >&2
  exit 2
fi
shards=$1 folder=$2
shift 2

# Shard 0 is another name for the last.
shard=$((SLURM_ARRAY_TASK_ID == 0 ? shards : SLURM_ARRAY_TASK_ID))
exec "${WORLDLOOM:-worldloom}" generate "$@" --shard "$shard/$shards" --threads "${SLURM_CPUS_PER_TASK:-1}" \
  -o "$folder/shard-$shard"
