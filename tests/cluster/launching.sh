# shellcheck shell=bash
# For scripts that run $program on several ranks of this host, which share its first GPU if any.

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
export OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_rmaps_base_oversubscribe=1
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
export NCCL_SOCKET_IFNAME=lo NCCL_IB_DISABLE=1 NCCL_RAS_ENABLE=0 NCCL_DEBUG=${NCCL_DEBUG:-WARN}
export NCCL_DEBUG_FILE=/dev/stderr
first_gpu=${CUDA_VISIBLE_DEVICES-0}
export CUDA_VISIBLE_DEVICES=${first_gpu%%,*}

# launch RANKS NAME OPTION...
# Runs the arguments in $run and these, and leaves NAME.blif, NAME.json and NAME.log. NCCL refuses
# two ranks on one GPU unless each claims to be a host of its own, as they do but in a run "moved".
# shellcheck disable=SC2154
launch() {
    local ranks=$1 name=$2 contexts=() claim
    shift 2
    for ((rank = 0; rank < ranks; rank++)); do
        claim=("NCCL_HOSTID=host-$rank")
        [[ $name != moved ]] || claim=()
        contexts+=(: -n 1 env "${claim[@]}" "$program" "${run[@]}" -o "$name.blif" "$@")
    done
    timeout -k 2 60 "${MPIEXEC:-mpirun}" --bind-to none "${contexts[@]:1}" \
        >"$name.json" 2>"$name.log" </dev/null
}

# field NAME KEY
field() {
    [[ $(<"$1.json") =~ \"$2\":\ *\"?([^\",\ ]+) ]] && echo "${BASH_REMATCH[1]}"
}

# same_run NAME OTHER
# The count of moves depends on all the work, not only on that which gave the circuit.
same_run() {
    [[ -s $1.blif && $(cksum <"$1.blif") == $(cksum <"$2.blif") &&
        $(field "$1" moves) == $(field "$2" moves) ]]
}
