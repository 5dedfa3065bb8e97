#!/bin/bash
# The same run once for each seed, each on one GPU. The array's index is the seed. A run that
# outlasts the job's time limit saves itself and goes back into the queue.
#
#     sbatch [--array=1-30] slurm/seeds.sbatch SPEC --time 10m [OPTION]...
#
# The results go to $RUN_DIR (evogate-JOBID unless set). $EVOGATE names the program if it is not on
# the PATH. To list the sizes: jq -r '[.seed, .gates] | @tsv' evogate-JOBID/seed-*.json
#SBATCH --job-name=evogate-seeds
#SBATCH --array=1-10
#SBATCH --ntasks=1
#SBATCH --gpus-per-node=1
#SBATCH --time=1:00:00
#SBATCH --signal=USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=evogate-%A-%a.out
set -u

evogate=${EVOGATE:-evogate}
seed=$SLURM_ARRAY_TASK_ID
folder=${RUN_DIR:-evogate-$SLURM_ARRAY_JOB_ID}
mkdir -p "$folder" || exit
stem=$folder/seed-$seed

saved_epochs() {
    [[ -e $stem.h5 && $("$evogate" info --json "$stem.h5") =~ \"epochs\":\ *([0-9]+) ]]
    echo "${BASH_REMATCH[1]:-0}"
}

epochs_before=$(saved_epochs)
srun --mpi=none --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" "$evogate" run "$@" \
    --seed "$seed" --checkpoint "$stem.h5" -o "$stem.blif" --json >"$stem.json"
status=$?

if ((status == 75)); then
    if (($(saved_epochs) <= epochs_before)); then
        echo "seeds.sbatch: no epoch was finished, so the job is not requeued; submit it with" \
            "more time and RUN_DIR=$folder" >&2
        exit 1
    fi
    exec scontrol requeue "${SLURM_ARRAY_JOB_ID}_$seed"
fi
exit "$status"
