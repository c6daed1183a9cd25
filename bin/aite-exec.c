#include "core/settings/program.h"
#include "run/suite/exec.h"

int main(int argc, char **argv)
{
	return program_main(
		&(struct program){
			.name = "aite-exec",
			.summary = "Run test records in Chrome, and write a result for each.",
			.writes_records = true,
			.run = exec_stream,
		},
		argc, argv);
}
