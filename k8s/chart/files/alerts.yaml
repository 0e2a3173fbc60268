# A rules file for Prometheus. docs/monitoring.md says what to do about each alert.
groups:
  - name: ddz
    rules:
      - alert: DdzOutage
        expr: >-
          max by (namespace) (ddz_outage) == 1
          unless on (namespace) (max by (namespace, shard) (ddz_shard_outage) == 0)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Commands are not getting through, so every game is paused.
      - alert: DdzShardOutage
        expr: >-
          max by (namespace, shard) (ddz_shard_outage) == 1
          and on (namespace) (max by (namespace, shard) (ddz_shard_outage) == 0)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: One shard's games are paused, while others go on.
      - alert: DdzServiceDown
        expr: >-
          count by (namespace) (count by (namespace, service) (ddz_ready{service!~"archive|console"} == 1)) < 5
          or (count by (namespace) (up{job="ddz"}) unless count by (namespace) (ddz_ready == 1))
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: One of the five services has no copy that can work.
      - alert: DdzMovesSlow
        expr: >-
          histogram_quantile(0.99, sum by (namespace, le) (rate(ddz_move_seconds_bucket[5m]))) > 0.5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: One move in a hundred takes over half a second.
      - alert: DdzSeatingPaused
        expr: >-
          max by (namespace) (avg_over_time(ddz_seating_paused[5m])) > 0.5
          unless max by (namespace) (ddz_outage) == 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: The table workers are behind, so new tables wait.
      - alert: DdzTimersLate
        expr: >-
          histogram_quantile(0.99, sum by (namespace, le) (rate(ddz_timer_lateness_seconds_bucket[5m]))) > 2.5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Timeouts and bot moves come late.
      - alert: DdzLoopLagging
        expr: >-
          histogram_quantile(0.99, sum by (namespace, service, le) (rate(ddz_loop_lag_seconds_bucket[5m]))) > 0.25
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A service is short of CPU.
      - alert: DdzGatewayNearlyFull
        expr: >-
          max by (namespace) (ddz_sockets / (ddz_socket_limit > 0)) > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A gateway holds over four fifths of the sockets that it may.
      - alert: DdzDeadLetters
        expr: >-
          sum by (namespace) (increase(ddz_dead_letters_total[10m])) > 0
        for: 0m
        labels: {severity: warning}
        annotations:
          summary: A message or a table could not be handled.
      - alert: DdzNoPods
        expr: >-
          (count by (namespace) (last_over_time(up{job="ddz"}[6h])) unless count by (namespace) (up{job="ddz"}))
          or absent(last_over_time(up{job="ddz"}[6h]))
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Prometheus finds no pod of ddz at all.
      - alert: DdzCopySick
        expr: >-
          max by (namespace, service, pod) (ddz_ready == 0 or up{job="ddz"} == 0)
          and on (namespace, service) (ddz_ready == 1)
        for: 3m
        labels: {severity: warning}
        annotations:
          summary: One copy of a service cannot work, while others can.
      - alert: DdzReplicaMissing
        expr: >-
          max by (namespace) (ddz_redis_replicas) <= (max by (namespace) (ddz_redis_replicas_needed) > 0)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Redis has no replica to spare, so one more loss pauses every game.
      - alert: DdzRedisNearlyFull
        expr: >-
          max by (namespace) (ddz_redis_memory_bytes / (ddz_redis_memory_limit_bytes > 0)) > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Redis uses over four fifths of its memory; from nine tenths, sign-ups are refused.
      - alert: DdzRedisRolledBack
        expr: >-
          sum by (namespace) (increase(ddz_redis_rollbacks_total[30m])) > 0
        for: 0m
        labels: {severity: critical}
        annotations:
          summary: Redis has lost writes that it had acknowledged.
      - alert: DdzRedisClockStepped
        expr: >-
          max by (namespace) (ddz_redis_clock_offset_seconds)
          - max by (namespace) (ddz_redis_clock_offset_seconds offset 30m) > 1
        for: 0m
        labels: {severity: warning}
        annotations:
          summary: Redis's clock has stepped back.
      - alert: DdzDeadLettersQueued
        expr: >-
          max by (namespace) (ddz_dead_letters_queued) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Messages lie in the dead-letters queue.
      - alert: DdzQueueRemade
        expr: >-
          sum by (namespace) (increase(ddz_queues_remade_total[30m])) > 0
        for: 0m
        labels: {severity: warning}
        annotations:
          summary: A work queue confirmed nothing, and was made again.
      - alert: DdzBackupOld
        expr: >-
          time() - min by (namespace) (
            max by (namespace, cronjob) (kube_cronjob_status_last_successful_time{cronjob=~"(.+-)?ddz-backup"})
            or max by (namespace, cronjob) (kube_cronjob_created{cronjob=~"(.+-)?ddz-backup"})
          ) > 26 * 3600
        for: 0m
        labels: {severity: warning}
        annotations:
          summary: No scheduled backup has succeeded for over a day.
      - alert: DdzArchiveBehind
        expr: >-
          max by (namespace) (ddz_unarchived_age_seconds) > 300
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Finished games have waited over five minutes for the database.
      - alert: DdzArchiveBacklogNearlyFull
        expr: >-
          max by (namespace) (ddz_unarchived_games) > max by (namespace) (ddz_unarchived_limit) / 2
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Games that wait for the database fill over half of their room in Redis.
      - alert: DdzDiskNearlyFull
        expr: >-
          max by (namespace) (
            ddz_database_disk_used_ratio > 0.8
            or kubelet_volume_stats_used_bytes / kubelet_volume_stats_capacity_bytes > 0.8
          ) and on (namespace) ddz_ready
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A disk is over four fifths full, and games are kept for ever by default.
      - alert: DdzDatabaseFailing
        expr: >-
          sum by (namespace, service) (increase(ddz_database_failures_total[2m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Calls to the database keep failing. Play goes on.
