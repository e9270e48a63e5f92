#!/bin/sh
# usage: sbatch job.sbatch [JMPIRUN-OPTION...] PROGRAM [ARGUMENT...]
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-task=1
#SBATCH --mem=8G
# A program with checkpoints saves two minutes before its time is up.
#SBATCH --signal=B:TERM@120

# With exec, jmpirun gets that signal, and its exit status is the job's.
exec jmpirun --nearest-gpus "$@"
