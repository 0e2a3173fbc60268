#!/bin/sh
# Saves a backup in the present folder, and then deletes all but the newest $DDZ_KEEP_BACKUPS.
set -eu

name=ddz-daily-$(date -u +%Y-%m-%d-%H%M%S).backup
# What a backup that was killed has left.
find . -maxdepth 1 -name 'ddz-daily-*.unfinished' -mmin +360 -delete
ddz backup "$name"
# This one stays even if a wrong clock has dated others later.
printf '%s\n' ddz-daily-*.backup | grep -vxF "$name" | sort -r |
    tail -n "+$DDZ_KEEP_BACKUPS" | xargs -r rm
