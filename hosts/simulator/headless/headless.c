// Runs a simulator build with no display: headless path/to/mc.so
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#define mxLinux 1
#include "screen.h"

// The SDK numbers its reasons from 0, and the command line takes 0 for a clean end.
static void on_abort(txScreen *screen, int status)
{
	fprintf(stderr, "XS abort %d\n", status);
	_Exit(70);
}

static void on_start(txScreen *screen, double interval) {}
static void ignore(txScreen *screen) {}

int main(int argc, char *argv[])
{
	void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
	txScreenLaunchProc launch = library ? dlsym(library, "fxScreenLaunch") : NULL;
	if (!launch) {
		fprintf(stderr, "%s\n", argc == 2 ? dlerror() : "usage: headless mc.so");
		return 2;
	}
	static txScreen screen = {
		.abort = on_abort,
		.start = on_start,
		.stop = ignore,
		.bufferChanged = ignore,
		.formatChanged = ignore,
	};
	// A write to a client that has gone would end the process.
	signal(SIGPIPE, SIG_IGN);
	launch(&screen);
	g_main_loop_run(g_main_loop_new(NULL, FALSE));
}
