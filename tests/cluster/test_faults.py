"""Kills, damage and full disks lose nothing."""
import contextlib
import os
import random
import resource
import shlex
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

import h5py

from launching import (BUSY, EVOGATE, FOREVER, RunCase, best_lines, children, kill, populations,
                       saved_epochs, signal_all, wait_until)

SAVED = ["--checkpoint", "run.h5"]


def unfinished():
    return set(Path().glob("run.h5.unfinished-*"))


def latest_epoch():
    for path in ("run.h5", "run.h5.prev"):
        with contextlib.suppress(FileNotFoundError):
            return saved_epochs(path)
    return 0


def freeze_inside_a_write(job, leftovers):
    if not unfinished() - leftovers:
        return False
    signal_all(job, signal.SIGSTOP)
    time.sleep(0.02)
    if unfinished() - leftovers:
        return True
    signal_all(job, signal.SIGCONT)
    return False


class Kills(RunCase):
    def test_twenty_kills_on_changing_rank_counts(self):
        chance = random.Random(1)
        outputs = ["-o", "parts.blif", "--log", "parts.jsonl"]
        ranks = 1
        for attempt in range(20):
            ranks = chance.choice([count for count in (1, 2, 3, 4) if count != ranks])
            leftovers = unfinished()
            job = self.start(*BUSY, *SAVED, *FOREVER, *outputs, "--checkpoint-interval", 0.02,
                             ranks=ranks if ranks > 1 else None)
            while not (line := job.stderr.readline()).startswith("stop "):
                self.assertTrue(line, "the run ended before its search began")
            time.sleep(chance.uniform(0, 0.15))
            if attempt % 4 == 1:  # however slow the machine, the run must get somewhere
                before = latest_epoch()
                wait_until(lambda: latest_epoch() > before)
            if attempt % 3 == 0:
                wait_until(lambda: freeze_inside_a_write(job, leftovers), pause=0.0002)
            kill(job)
        resumed = latest_epoch()
        self.assertGreater(resumed, 0)
        self.evolve(*BUSY, *SAVED, *outputs, "--epochs", resumed + 3)
        self.evolve(*BUSY, "--epochs", resumed + 3, "-o", "whole.blif", "--log", "whole.jsonl",
                    "--checkpoint", "whole.h5")
        self.assert_same_file("parts.blif", "whole.blif")
        self.assertEqual(populations("run.h5"), populations("whole.h5"))
        self.assertEqual(best_lines("parts.jsonl"), best_lines("whole.jsonl"))
        self.assertEqual(unfinished(), set())
        self.assertEqual(list(Path().glob("*.damaged*")), [])

    def test_a_killed_rank_ends_the_job(self):
        job = self.start(*BUSY, *SAVED, *FOREVER, "--checkpoint-interval", 0.02, ranks=3)
        wait_until(Path("run.h5.prev").exists)
        os.kill(max(children(job)), signal.SIGKILL)
        self.finish(job, status=None)
        self.assertTrue(self.outcome(*BUSY, *SAVED, "--epochs", 1)["verified"])


class Saved(RunCase):
    """Starts with a checkpoint at epoch 2 and the previous one at epoch 1."""

    def setUp(self):
        super().setUp()
        for epochs in (1, 2):
            self.evolve(*BUSY, *SAVED, "--epochs", epochs)
        self.sound = Path("run.h5").read_bytes()
        self.previous = Path("run.h5.prev").read_bytes()


class Damage(Saved):
    def test_cut_off_checkpoint_falls_back_and_is_kept(self):
        self.evolve(*BUSY, "--epochs", 4, "-o", "whole.blif")
        for kept_as, size in (("run.h5.damaged", len(self.sound) - 1), ("run.h5.damaged-2", 0)):
            Path("run.h5").write_bytes(self.sound[:size])
            Path("run.h5.prev").write_bytes(self.previous)
            errors = self.evolve(*BUSY, *SAVED, "--epochs", 4, "-o", "parts.blif", "-q").stderr
            self.assertRegex(errors, "warning: .*resuming from the previous")
            self.assertEqual(Path(kept_as).read_bytes(), self.sound[:size])
            self.assertEqual(Path("run.h5.prev").read_bytes(), self.previous)
            self.assert_same_file("parts.blif", "whole.blif")

    def test_two_damaged_files_are_refused(self):
        Path("run.h5").write_bytes(self.sound[:3000])
        Path("run.h5.prev").write_bytes(self.previous[:3000])
        self.refused("previous one is no use", *BUSY, *SAVED, "--epochs", 4)
        self.assertEqual(Path("run.h5").read_bytes(), self.sound[:3000])

    def test_kill_between_the_two_renames(self):
        os.replace("run.h5", "run.h5.prev")
        self.assertEqual(self.outcome(*BUSY, *SAVED, "--epochs", 3)["resumed_epoch"], 2)

    def resume_with(self, contents):
        Path("run.h5").write_bytes(contents)
        Path("run.h5.prev").write_bytes(self.previous)
        # HDF5 leaks the header of an object that fails its checksum.
        result = self.outcome(*BUSY, *SAVED, "--epochs", 2, "--quiet",
                              env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})
        return result["resumed_epoch"], (result["circuit"], populations("run.h5"))

    def chunks(self):
        found = []

        def note(_, item):
            if isinstance(item, h5py.Dataset) and item.chunks:
                chunk = item.id.get_chunk_info(0)
                found.append((chunk.byte_offset, chunk.size))

        with h5py.File("run.h5") as file:
            file.visititems(note)
        return found

    def test_flipped_bits_are_noticed_or_harmless(self):
        chance = random.Random(2)
        in_data = [start + chance.randrange(size) for start, size in self.chunks()]
        self.assertGreater(len(in_data), 10)
        _, expected = self.resume_with(self.sound)
        for place in in_data + chance.sample(range(len(self.sound)), 20):
            flipped = bytearray(self.sound)
            flipped[place] ^= 1 << chance.randrange(8)
            resumed, outcome = self.resume_with(flipped)
            self.assertIn(resumed, [1] if place in in_data else [1, 2], f"byte {place}")
            self.assertEqual(outcome, expected, f"byte {place}")

    def test_array_wiped_together_with_its_checksum(self):
        with h5py.File("run.h5") as file:
            chunk = file["table/values"].id.get_chunk_info(0)
        wiped = bytearray(self.sound)
        wiped[chunk.byte_offset:chunk.byte_offset + chunk.size] = bytes(chunk.size)
        self.assertEqual(self.resume_with(wiped)[0], 1)


def may_mount():
    return shutil.which("unshare") and not subprocess.run(
        ["unshare", "--mount", "mount", "-t", "tmpfs", "none", "/mnt"],
        capture_output=True).returncode


class FullDisk(Saved):
    def assert_checkpoints_intact(self, folder="."):
        self.assertEqual(Path(folder, "run.h5").read_bytes(), self.sound)
        self.assertEqual(Path(folder, "run.h5.prev").read_bytes(), self.previous)
        self.assertEqual(list(Path(folder).glob("*unfinished*")), [])

    def test_file_size_limit(self):
        for limit in (4096, len(self.sound) // 2, len(self.sound) * 9 // 10):
            with self.subTest(limit=limit):
                self.refused(
                    "cannot write .*run.h5.*too large", *BUSY, *SAVED, *FOREVER, "-o",
                    f"{limit}.aig", "--checkpoint-interval", 0, status=1,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
                self.assert_checkpoints_intact()
                self.evogate("verify", f"{limit}.aig", "multiplier:4")

    def test_circuit_that_cannot_be_written_goes_to_stdout(self):
        done = self.evolve(*BUSY, "--epochs", 2, "-o", "/dev/full", "--output-format", "blif",
                           status=1, ranks=2)
        self.assertEqual(done.stderr.count("evogate: error:"), 1)
        Path("rescued.blif").write_text(done.stdout)
        self.evogate("verify", "rescued.blif", "multiplier:4")

    @unittest.skipUnless(may_mount(), "needs the right to mount")
    def test_disk_that_is_really_full(self):
        run = shlex.join([EVOGATE, "run", *BUSY, *SAVED, *FOREVER, "-o", "best.blif"])
        script = f"""mkdir disk after && mount -t tmpfs -o size=1m none disk && cp run.h5* disk &&
            cd disk && {{ head -c 1m /dev/zero 2>&1 >filler; {run}; status=$?; }}
            cp run.h5* ../after; exit $status"""
        done = self.finish(self.spawn(["unshare", "--mount", "sh", "-c", script]), 1)
        self.assertRegex(done.stderr, "error: cannot write .*No space left")
        self.assert_checkpoints_intact("after")
        Path("rescued.blif").write_text(done.stdout[done.stdout.index("#"):])
        self.evogate("verify", "rescued.blif", "multiplier:4")


unittest.main()
