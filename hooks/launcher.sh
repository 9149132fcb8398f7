#!/bin/sh
# Written by `radar hooks install`. GUI clients lack the shell's PATH, so it names the interpreter.
python=@PYTHON@
if [ ! -x "$python" ]; then
    [ "$1" != pre-commit ] || printf 'radar: %s is gone, so nothing was checked; run `radar hooks install` again\n' "$python" >&2
    exit 0
fi
"$python" -P -m radarcli.hooks "$@"
# Only this status stops a commit. Any other is a failure of radar's or of Python's.
[ $? -ne 10 ]
