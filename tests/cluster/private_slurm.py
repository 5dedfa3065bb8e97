"""A real Slurm with two nodes, inside namespaces of its own.

Its network has only the loopback interface, and when the test ends, so does the process namespace
with every daemon and job in it.
"""
import os
import shutil
import socket
import stat
import subprocess
import sys
from pathlib import Path

from evogate_tool import SKIPPED
from launching import MPI_ENVIRONMENT, wait_until

NODES = {"alpha": 7101, "beta": 7102}
TOOLS = ("unshare", "ip", "munged", "slurmctld", "slurmd", "sbatch")
UNSHARE = ["unshare", "--net", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc"]


def skip_all(reason):
    print(f"skipped: {reason}")
    sys.exit(SKIPPED)


def enter_namespaces():
    """Starts this script again as the first process of new namespaces, or skips it."""
    if os.getpid() == 1:
        return
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    missing = [tool for tool in TOOLS if not shutil.which(tool)]
    if missing:
        skip_all(f"needs {', '.join(missing)}")
    if os.geteuid() != 0 or subprocess.run([*UNSHARE, "true"]).returncode != 0:
        skip_all("needs root and the right to make namespaces")
    os.execvp("unshare", [*UNSHARE, sys.executable, "-B", *sys.argv])


def slurm(*words):
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def set_up_network(home):
    slurm("ip", "link", "set", "lo", "up")
    # The resolver takes a host with 127.0.0.1 alone for one without IPv4.
    slurm("ip", "address", "add", "127.0.0.9/8", "dev", "lo")
    socket.sethostname("controller")
    (home / "hosts").write_text(f"127.0.0.1 localhost controller {' '.join(NODES)}\n")
    slurm("mount", "--bind", str(home / "hosts"), "/etc/hosts")


def configure(home):
    settings = {
        "ClusterName": "evogate", "SlurmctldHost": "controller", "SlurmctldPort": 7100,
        "SlurmUser": "root", "MailProg": "/bin/true",
        # A requeued job waits for its old credential to expire.
        "AuthInfo": f"socket={home}/munge,cred_expire=5",
        "StateSaveLocation": home, "SlurmdSpoolDir": home / "%n", "TmpFS": home / "%n",
        "SlurmctldPidFile": home / "controller.pid", "SlurmdPidFile": home / "%n.pid",
        "ProctrackType": "proctrack/linuxproc", "SelectType": "select/cons_tres",
        "SelectTypeParameters": "CR_CPU", "SlurmdParameters": "config_overrides",
        "SchedulerParameters": "batch_sched_delay=0,sched_interval=1", "GresTypes": "gpu",
    }
    lines = [f"{name}={value}" for name, value in settings.items()]
    devices = []
    for node, port in NODES.items():
        (home / node).mkdir()
        for gpu in range(2):
            os.mknod(home / f"{node}-gpu{gpu}", stat.S_IFCHR | 0o600, os.stat(os.devnull).st_rdev)
        devices.append(f"NodeName={node} Name=gpu File={home}/{node}-gpu[0-1]")
        lines.append(f"NodeName={node} Port={port} CPUs=4 Gres=gpu:2")
    lines.append("PartitionName=all Nodes=ALL Default=YES")
    (home / "slurm.conf").write_text("\n".join(lines) + "\n")
    (home / "gres.conf").write_text("\n".join(devices) + "\n")
    os.environ.update(MPI_ENVIRONMENT, SLURM_CONF=str(home / "slurm.conf"),
                      OMPI_MCA_btl="self,vader,tcp", OMPI_MCA_btl_tcp_if_include="lo",
                      OMPI_MCA_btl_vader_backing_directory=str(home))


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def start(home):
    """Returns the daemons once both nodes are idle. They log to daemons.log in `home`."""
    home = Path(home)
    home.chmod(0o755)
    set_up_network(home)
    configure(home)
    (home / "key").touch(0o600)
    (home / "key").write_bytes(os.urandom(64))
    with open(home / "daemons.log", "w") as log:
        def daemon(*words):
            return subprocess.Popen(words, stdout=log, stderr=log)

        daemons = [daemon("munged", "-F", "-f", f"--socket={home}/munge", *(
            f"--{name}-file={home}/{name}" for name in ("key", "pid", "seed")))]
        wait_until((home / "munge").exists)
        daemons.append(daemon("slurmctld", "-D"))
        wait_until(lambda: listens(7100), pause=0.05)
        # Open MPI tells nodes apart by their host names.
        node_script = 'hostname "$0" && exec slurmd -D -N "$0"'
        daemons += [daemon("unshare", "--uts", "sh", "-c", node_script, node) for node in NODES]
    wait_until(lambda: slurm("sinfo", "-h", "-o", "%t %D") == "idle 2", pause=0.1)
    return daemons
