/* A simulated Mac: its disk ignores case and keeps it, and it has libproc in place of file leases. */
#ifndef TESTING_MACOS_SYSTEM_H
#define TESTING_MACOS_SYSTEM_H

/* How often the library has listed a folder, and the processes, since the last call. */
int take_folder_listings(void);
int take_process_listings(void);

/* libproc shows this program, and the one other that is named here. 0 is none. */
void show_process(int process);

#endif
