#!/usr/bin/env bash
# exits.sh STATUS COMMAND...: fails unless the command ends with that status.
# All that it prints goes to standard output.
wanted=$1
shift
"$@" 2>&1
got=$?
if ((got != wanted)); then
  echo "exit status $got, expected $wanted" >&2
  exit 1
fi
