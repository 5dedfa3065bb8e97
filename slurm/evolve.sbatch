#!/bin/bash
# One run over several GPU nodes. It saves itself shortly before the job's time limit and goes back
# into the queue, until the run is done.
#
#     sbatch [--nodes=N ...] slurm/evolve.sbatch SPEC --time 3d [OPTION]...
#
# The results go to $RUN_DIR (evogate-JOBID unless set). $EVOGATE names the program if it is not on
# the PATH. Keep as many tasks as GPUs on a node, and do not use --gpus-per-task: it hides the
# other GPUs from NCCL.
#SBATCH --job-name=evogate
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=2
#SBATCH --gpus-per-node=2
#SBATCH --cpus-per-task=2
#SBATCH --time=4:00:00
#SBATCH --signal=B:USR1@300
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=evogate-%j.out
set -u

folder=${RUN_DIR:-evogate-$SLURM_JOB_ID}
mkdir -p "$folder" || exit

srun --mpi=pmix --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
    "${EVOGATE:-evogate}" run --checkpoint "$folder/run.h5" --log "$folder/history.jsonl" \
    -o "$folder/best.blif" "$@" &
launcher=$!

# The warning comes to this shell, and srun hands it to the ranks. It also cuts the wait short.
trap 'warned=true; kill -USR1 "$launcher"' USR1
warned=true
while $warned; do
    warned=false
    wait "$launcher"
    status=$?
done

if ((status == 75)); then
    exec scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
