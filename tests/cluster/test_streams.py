"""A reader that is absent, stalled or gone costs a run neither its stop nor its checkpoint."""
import contextlib
import fcntl
import json
import os
import signal
import termios
import unittest
from pathlib import Path

from launching import (BUSY, FOREVER, RunCase, best_lines, children, heed_hang_ups, saved_epochs,
                       wait_until)

SAVED = ["--checkpoint", "run.h5"]
BEST = ["-o", "best.blif"]


class Streams(RunCase):
    def setUp(self):
        super().setUp()
        os.mkfifo("pipe")

    def opened(self, flags):
        descriptor = os.open("pipe", flags)
        self.addCleanup(os.close, descriptor)
        return descriptor

    def stall(self):
        """Fills the pipe, and returns a blocking descriptor that writes to it."""
        filler = self.opened(os.O_RDWR | os.O_NONBLOCK)
        with contextlib.suppress(BlockingIOError):
            while True:
                os.write(filler, bytes(4096))
        return self.opened(os.O_WRONLY)

    def stop(self, job, status=75):
        wait_until(Path("best.blif").exists)
        job.terminate()
        return self.finish(job, status)

    def test_a_reader_that_has_left_needs_no_word(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        done = self.finish(self.start("adder:2", "--epochs", "1", "-q", stdout=writer), 1)
        self.assertNotIn("error", done.stderr)

    def test_no_reader(self):
        done = self.stop(self.start(*BUSY, *SAVED, *FOREVER, *BEST, "-o", "pipe", "--log", "pipe"))
        self.assertIn("warning: cannot write 'pipe': nothing is reading it", done.stderr)
        self.assertEqual(self.result("info", "run.h5")["stop"], "signal")

    def test_stalled_reader_and_a_signal_to_another_rank(self):
        self.stall()
        job = self.start(*BUSY, *SAVED, *FOREVER, *BEST, "-o", "pipe", "--log", "pipe", ranks=2)
        wait_until(Path("best.blif").exists)
        os.kill(max(children(job)), signal.SIGUSR1)
        self.finish(job, 75)
        self.assertEqual(self.result("info", "run.h5")["stop"], "signal")

    def test_stalled_standard_streams(self):
        pipe = self.stall()
        self.stop(self.start(*BUSY, *SAVED, *FOREVER, *BEST, "-o", "-", "-q", stdout=pipe,
                             stderr=pipe))
        self.assertEqual(self.result("info", "run.h5")["stop"], "signal")

    def test_walltime_ends_the_wait_too(self):
        pipe = self.stall()
        self.evolve(*BUSY, *SAVED, *FOREVER, "--walltime", 0.01, "--log", "-", status=75,
                    stdout=pipe, stderr=pipe)
        self.assertEqual(self.result("info", "run.h5")["stop"], "walltime")

    def test_a_circuit_that_nobody_took_is_printed(self):
        done = self.evolve(*BUSY, "--epochs", 1, "--walltime", 0.01, "-o", "pipe", status=1)
        self.assertIn("error: cannot write 'pipe'", done.stderr)
        self.evogate("verify", self.write("rescued.blif", done.stdout), "multiplier:4")

    def test_a_late_reader_gets_everything_after_the_save(self):
        self.evolve(*BUSY, "--epochs", 5, "--log", "whole.jsonl")
        os.mkfifo("log")
        job = self.start(*BUSY, *SAVED, "--epochs", 5, *BEST, "-o", "pipe", "--log", "log")
        wait_until(Path("run.h5").exists)
        self.assertEqual(saved_epochs("run.h5"), 5)
        self.assertEqual(self.read("pipe"), self.read("best.blif"))
        log = self.read("log")
        self.finish(job)
        self.assertEqual(best_lines(self.write("late.jsonl", log)), best_lines("whole.jsonl"))
        self.assertEqual(json.loads(log.splitlines()[-1])["stop"], "epochs")

    def test_a_terminal_that_has_gone(self):
        def take_terminal():
            heed_hang_ups()
            fcntl.ioctl(1, termios.TIOCSCTTY, 0)

        window, terminal = os.openpty()
        job = self.start(*BUSY, *SAVED, *FOREVER, *BEST, "-o", "-", stdout=terminal,
                         stderr=terminal, start_new_session=True, preexec_fn=take_terminal)
        os.close(terminal)
        wait_until(Path("best.blif").exists)
        os.close(window)
        self.finish(job, 75)
        self.assertEqual(self.result("info", "run.h5")["stop"], "signal")


unittest.main()
