/* The protocol, for C and C++ alike. It compiles as either. */

#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "serve.h"

#define STACK_SIZE (256 << 20)

static const char *mark;
static long long began, nanoseconds;
static int rows_left; /* of the board that is being written */

static long long now(void) {
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    return clock.tv_sec * 1000000000LL + clock.tv_nsec;
}

void judge_start(void) { began = now(); }

void judge_stop(void) { nanoseconds = now() - began; }

void judge_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("\n%s ", mark);
    vprintf(format, arguments);
    putchar('\n');
    fflush(stdout);
    va_end(arguments);
}

static void after_row(void) {
    fputs(rows_left ? "," : "]\n", stdout);
    if (!rows_left) fflush(stdout);
}

void judge_board(int rows) {
    printf("\n%s board %lld [", mark, nanoseconds);
    rows_left = rows;
    if (!rows) after_row();
}

void judge_row(const char *cells, int cols) {
    if (cells) {
        putchar('[');
        for (int col = 0; col < cols; col++) printf(col ? ",%d" : "%d", (unsigned char)cells[col]);
        putchar(']');
    } else {
        fputs("\"NULL\"", stdout);
    }
    rows_left--;
    after_row();
}

#ifdef _WIN32
#include <windows.h>

/* Windows has no buffering by lines, and with none at all it would write a letter at a time. */
static LONG WINAPI flush_on_crash(EXCEPTION_POINTERS *unused) {
    fflush(stdout);
    return EXCEPTION_CONTINUE_SEARCH;
}

static void flush_on_abort(int number) { fflush(stdout); }

static DWORD WINAPI flush_often(void *unused) { /* for a solution that the judge ends */
    for (;; Sleep(20)) fflush(stdout);
}

static void lose_no_line(void) {
    AddVectoredExceptionHandler(1, flush_on_crash);
    signal(SIGABRT, flush_on_abort);
    CreateThread(NULL, 0, flush_often, NULL, 0, NULL);
}
#else
#define lose_no_line() setvbuf(stdout, NULL, _IOLBF, BUFSIZ)
#endif

/* This runs before the constructors of the solution's globals, so a crash there is its own. */
__attribute__((constructor(101))) static void greet(void) {
    mark = getenv("SWEEPCORE_MARK");
    lose_no_line(); /* of what it prints before a crash */
    judge_say("started");
}

#ifdef SIGQUIT
/* The judge asks where a solution is when it passes a limit. On an abort, the sanitizer says. */
static void locate(int number) {
    write(1, "\nStopped at:\n", 13);
    abort();
}

static void hear_quit(int how) {
    sigset_t quit;
    sigemptyset(&quit);
    sigaddset(&quit, SIGQUIT);
    signal(SIGQUIT, locate);
    pthread_sigmask(how, &quit, NULL);
}
#else
#define hear_quit(how)
#endif

static void *serve(void *unused) {
    char verb[8];
    int rows, cols, row, col;
    hear_quit(SIG_UNBLOCK);
    while (scanf("%7s", verb) == 1) {
        if (verb[0] == 'l') {
            scanf("%*s");
            judge_say("loaded");
        } else if (scanf("%d %d %d %d ", &rows, &cols, &row, &col) == 4) {
            char *letters = (char *)malloc(rows * cols);
            fread(letters, 1, rows * cols, stdin);
            judge_play(rows, cols, row, col, letters);
            free(letters);
        }
    }
    return unused;
}

int main(void) {
    pthread_attr_t attributes;
    pthread_t server;
    hear_quit(SIG_BLOCK);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (pthread_create(&server, &attributes, serve, NULL)) {
        judge_say("refused the judge could not start: there is no room for the solution's stack");
        return 1;
    }
    return pthread_join(server, NULL);
}
