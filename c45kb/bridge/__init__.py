"""The bridge to SWI-Prolog, which runs in a child process."""
