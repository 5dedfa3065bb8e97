#!/bin/bash
# One run over several GPU nodes. It saves itself shortly before the job's time limit and goes back
# into the queue, until the run is done.
#
#     sbatch [--nodes=N ...] slurm/evolve.sbatch SPEC --time 3d [OPTION]...
#
# The results go to $RUN_DIR (evogate-JOBID unless set). $EVOGATE names the program if it is not on
# the PATH. Keep as many tasks as GPUs on a node, and do not use --gpus-per-task: it hides the
# other GPUs from NCCL. $SLURM_MPI_TYPE names srun's MPI plugin; unless it is set, a trial picks one.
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

evogate=${EVOGATE:-evogate}
folder=${RUN_DIR:-evogate-$SLURM_JOB_ID}
mkdir -p "$folder" || exit

give_up() {
    echo "evolve.sbatch: $*" >&2
    exit 1
}

saved_epochs() {
    [[ -e $folder/run.h5 && $("$evogate" info --json "$folder/run.h5") =~ \"epochs\":\ *([0-9]+) ]]
    echo "${BASH_REMATCH[1]:-0}"
}

# Under a plugin that does not suit the MPI library, the tasks fail, or each prints a result.
ranks_meet() {
    local results
    results=$(timeout 120 srun --kill-on-bad-exit "$@" "$evogate" run adder:1 --epochs 0 \
        --device cpu --threads 1 --json --quiet 2>>"$folder/mpi-trial.log") &&
        [[ $(grep -c '"ranks"' <<<"$results") == 1 ]]
}

trap 'give_up "told to stop before the run began; is the time limit over five minutes?"' USR1
if [[ -z ${SLURM_MPI_TYPE:-} ]] && ! ranks_meet; then
    for plugin in pmix pmi2; do
        ranks_meet --mpi=$plugin && export SLURM_MPI_TYPE=$plugin && break
    done
    [[ ${SLURM_MPI_TYPE:-} ]] ||
        give_up "the ranks did not start with srun's default, pmix or pmi2; see" \
            "$folder/mpi-trial.log, and set SLURM_MPI_TYPE to one of 'srun --mpi=list'"
fi
rm -f "$folder/mpi-trial.log"

epochs_before=$(saved_epochs)
# Under pmi2 the other ranks wait for ever for one that was killed, hence --wait.
# --kill-on-bad-exit would take status 75 for a failure.
srun --wait="${SLURM_WAIT:-60}" --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" "$evogate" run \
    --checkpoint "$folder/run.h5" --log "$folder/history.jsonl" -o "$folder/best.blif" "$@" &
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
    (($(saved_epochs) > epochs_before)) ||
        give_up "no epoch was finished, so the job is not requeued; submit it with more time" \
            "and RUN_DIR=$folder"
    exec scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
