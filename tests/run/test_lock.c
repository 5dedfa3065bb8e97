/* Lock files, on file systems with and without locks. Another host is another boot of the kernel.
 */
#include "tests/run/driver.h"

#include "io/lock_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Short where a test waits for silence, and long enough that no delay can pass for it elsewhere. */
static const double quick_beat = 0.005, slow_beat = 60;
static const int lock_errors[] = {0, ENOLCK, ENOSYS, EOPNOTSUPP};

static int lock_error;
static bool on_other_host;

/* NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage): the linker's names */
int __real_flock(int descriptor, int operation);
int __real_fcntl(int descriptor, int command, void *argument);
gboolean __real_g_file_get_contents(const char *path, char **text, gsize *size, GError **error);

int __wrap_flock(int descriptor, int operation)
{
    errno = lock_error;
    return lock_error ? -1 : __real_flock(descriptor, operation);
}

int __wrap_fcntl(int descriptor, int command, void *argument)
{
    errno = lock_error;
    return lock_error ? -1 : __real_fcntl(descriptor, command, argument);
}

gboolean __wrap_g_file_get_contents(const char *path, char **text, gsize *size, GError **error)
{
    if (!on_other_host || !g_str_has_suffix(path, "boot_id"))
        return __real_g_file_get_contents(path, text, size, error);
    *text = g_strdup("another boot\n");
    return true;
}
/* NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage) */

static struct lock_file *take(double beat, struct error *err)
{
    return lock_file_take("lock", "the work", beat, err);
}

/* Returns once the new process has the lock. */
static pid_t start_holder(bool elsewhere)
{
    int ready[2];
    assert_int_equal(pipe(ready), 0);
    const pid_t holder = fork();
    bool holds = false;
    if (holder == 0) {
        struct error err;
        on_other_host = elsewhere;
        holds = take(quick_beat, &err) != NULL;
        alarm(60); /* in case the test fails before it ends this process */
        if (write(ready[1], &holds, 1) == 1)
            pause();
        _exit(1);
    }
    close(ready[1]);
    assert_int_equal(read(ready[0], &holds, 1), 1);
    close(ready[0]);
    assert_true(holds);
    return holder;
}

static void signal_holder(pid_t holder, int number)
{
    kill(holder, number);
    assert_int_equal(waitpid(holder, NULL, WUNTRACED), holder);
}

static void assert_refused_for(pid_t holder, double beat)
{
    struct error err;
    assert_null(take(beat, &err));
    g_autofree char *cause =
        g_strdup_printf("in use by another run (process %d on %s)", holder, g_get_host_name());
    assert_non_null(strstr(err.message, cause));
    assert_int_equal(err.kind, ERROR_INPUT);
}

static void assert_taken(void)
{
    struct error err;
    struct lock_file *lock = take(quick_beat, &err);
    assert_non_null(lock);
    assert_true(lock_file_confirm(lock, &err));
    lock_file_release(lock);
    assert_false(g_file_test("lock", G_FILE_TEST_EXISTS));
}

static void a_holder_blocks_until_it_is_killed(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(lock_errors); i++) {
        lock_error = lock_errors[i / 2];
        const pid_t holder = start_holder(i % 2);
        assert_refused_for(holder, i % 2 ? 1 : quick_beat);
        signal_holder(holder, SIGKILL);
        assert_taken();
    }
}

static void a_suspended_holder_keeps_its_lock(void **state)
{
    (void)state;
    for (int elsewhere = 0; elsewhere < 2; elsewhere++) {
        lock_error = elsewhere ? 0 : ENOLCK;
        const pid_t holder = start_holder(elsewhere);
        signal_holder(holder, SIGSTOP);
        assert_refused_for(holder, quick_beat);
        signal_holder(holder, SIGKILL);
        assert_taken();
    }
}

static void a_dead_holder_need_not_be_reaped(void **state)
{
    (void)state;
    const pid_t holder = start_holder(false);
    siginfo_t ending;
    kill(holder, SIGKILL);
    assert_int_equal(waitid(P_PID, (id_t)holder, &ending, WEXITED | WNOWAIT), 0);
    assert_taken();
    waitpid(holder, NULL, 0);
}

static void a_silent_holder_learns_that_it_was_replaced(void **state)
{
    (void)state;
    struct error err;
    lock_error = ENOLCK;
    on_other_host = true;
    struct lock_file *silent = take(slow_beat, &err);
    on_other_host = false;
    struct lock_file *successor = take(quick_beat, &err);
    assert_true(silent && successor);
    assert_false(lock_file_confirm(silent, &err));
    assert_non_null(strstr(err.message, "taken over"));
    lock_file_release(silent);
    assert_refused_for(getpid(), quick_beat);
    lock_file_release(successor);
}

static void an_unsigned_lock_is_taken_and_another_file_is_not(void **state)
{
    (void)state;
    struct error err;
    assert_true(g_file_set_contents("lock", "", -1, NULL));
    assert_taken();
    assert_true(g_file_set_contents("lock", "notes\n", -1, NULL));
    assert_null(take(quick_beat, &err));
    assert_non_null(strstr(err.message, "in the way"));
}

static void a_second_run_in_the_process_is_refused(void **state)
{
    for (int i = 0; i < 2; i++) {
        lock_error = lock_errors[i];
        struct run *first = small_run(*state, "adder:2", "epochs 2 checkpoint run.h5");
        struct run *second = small_run(*state, "adder:2", "epochs 2 checkpoint ./run.h5");
        struct error err;
        assert_int_not_equal(run_step(first, NULL, &err), RUN_FAILED);
        assert_int_equal(run_step(second, NULL, &err), RUN_FAILED);
        assert_non_null(strstr(err.message, "in use by another run"));
        run_destroy(second);
        assert_true(g_file_test("run.h5.lock", G_FILE_TEST_EXISTS));
        solve(first, NULL);
        assert_true(run_facts(first)->saved);
        assert_false(g_file_test("run.h5.lock", G_FILE_TEST_EXISTS));
        assert_true(run_save(first, &err));
        run_destroy(first);
        assert_int_equal(unlink("run.h5"), 0);
    }
}

static void a_run_that_lost_its_lock_does_not_save(void **state)
{
    struct run *run = small_run(*state, "adder:2", "epochs 2 checkpoint run.h5");
    struct error err;
    assert_int_equal(run_step(run, NULL, &err), RUN_GOING);
    assert_int_equal(unlink("run.h5.lock"), 0);
    struct lock_file *successor = lock_file_take("run.h5.lock", "it", quick_beat, &err);
    assert_false(run_solve(run, NULL, &err));
    assert_non_null(strstr(err.message, "taken over"));
    assert_false(g_file_test("run.h5", G_FILE_TEST_EXISTS));
    run_destroy(run);
    lock_file_release(successor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {IN_FOLDER(a_holder_blocks_until_it_is_killed),
                                       IN_FOLDER(a_suspended_holder_keeps_its_lock),
                                       IN_FOLDER(a_dead_holder_need_not_be_reaped),
                                       IN_FOLDER(a_silent_holder_learns_that_it_was_replaced),
                                       IN_FOLDER(an_unsigned_lock_is_taken_and_another_file_is_not),
                                       IN_FOLDER(a_second_run_in_the_process_is_refused),
                                       IN_FOLDER(a_run_that_lost_its_lock_does_not_save)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
