radar_hook="$(git rev-parse --git-common-dir)/radar-hook"; [ ! -f "$radar_hook" ] || sh "$radar_hook" @HOOK@ "$@" || exit 1 # radar hook, format 1
