#!/usr/bin/env bash
# One shard of a seed search, as a task of a Slurm array:
#
#   sbatch --array=1-100 find.slurm 100 hits --game java-1.16 --seeds 0..100000000000 --where '3 swamp_hut within 200'
#   find-merge hits
#
# The arguments are the number of shards, a folder that all nodes share, and those of `worldloom find`. A task that is
# requeued or submitted again goes on from its checkpoint. A shard's .txt appears only when the shard is finished.
#
#SBATCH --job-name=worldloom-find
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

if [ $# -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
  echo "usage: sbatch --array=1-SHARDS find.slurm SHARDS FOLDER ARGUMENTS..." >&2
  exit 2
fi
shards=$1 folder=$2
shift 2

if [[ " $* " =~ \ --seeds[\ =]-\  ]]; then
  printf '%s\n' "error: a task has no stdin to read seeds from" "hint: put them in a file that all nodes share" >&2
  exit 2
fi

if [[ " $* " =~ \ --time[\ =] ]]; then
  printf '%s\n' "error: a shard that --time stops would pass for finished" "hint: give sbatch the --time instead" >&2
  exit 2
fi

# Shard 0 is the last, and must sort so.
shard=$((SLURM_ARRAY_TASK_ID == 0 ? shards : SLURM_ARRAY_TASK_ID))
name=$folder/$(printf 'shard-%07d' "$shard")
mkdir -p "$folder"
"${WORLDLOOM:-worldloom}" find "$@" --shard "$shard/$shards" --threads "${SLURM_CPUS_PER_TASK:-1}" \
  --checkpoint "$name.checkpoint" -o "$name.partial"
mv "$name.partial" "$name.txt"
