# For `promtool test rules`. In each case all is well for 20 minutes, and then it is not.
rule_files: [rules.yaml]
tests:
  - name: DdzOutage
    interval: 1m
    input_series:
      - series: 'ddz_outage{namespace="ddz"}'
        values: 0+0x20 1+0x20
    alert_rule_test:
      - {alertname: DdzOutage, eval_time: 20m}
      - alertname: DdzOutage
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: critical}
            exp_annotations:
              summary: Commands are not getting through, so every game is paused.
  - name: DdzServiceDown
    interval: 1m
    input_series:
      - series: 'ddz_ready{namespace="ddz",service="gateway"}'
        values: 1+0x41
      - series: 'ddz_ready{namespace="ddz",service="matchmaking"}'
        values: 1+0x41
      - series: 'ddz_ready{namespace="ddz",service="table"}'
        values: 1+0x41
      - series: 'ddz_ready{namespace="ddz",service="timer"}'
        values: 1+0x41
      - series: 'ddz_ready{namespace="ddz",service="console"}'
        values: 1+0x41
      - series: 'ddz_ready{namespace="ddz",service="archive"}'
        values: 1+0x41
      - series: 'ddz_ready{namespace="ddz",service="bot"}'
        values: 1+0x20 0+0x20
    alert_rule_test:
      - {alertname: DdzServiceDown, eval_time: 20m}
      - alertname: DdzServiceDown
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: critical}
            exp_annotations:
              summary: One of the five services has no copy that can work.
  - name: DdzMovesSlow
    interval: 1m
    input_series:
      - series: 'ddz_move_seconds_bucket{namespace="ddz",le="0.1"}'
        values: 0+60x20 1200+0x20
      - series: 'ddz_move_seconds_bucket{namespace="ddz",le="2.5"}'
        values: 0+60x41
      - series: 'ddz_move_seconds_bucket{namespace="ddz",le="+Inf"}'
        values: 0+60x41
    alert_rule_test:
      - {alertname: DdzMovesSlow, eval_time: 20m}
      - alertname: DdzMovesSlow
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: One move in a hundred takes over half a second.
  - name: DdzSeatingPaused
    interval: 1m
    input_series:
      - series: 'ddz_seating_paused{namespace="ddz"}'
        values: 0+0x20 1+0x20
      - series: 'ddz_outage{namespace="ddz"}'
        values: 0+0x41
    alert_rule_test:
      - {alertname: DdzSeatingPaused, eval_time: 20m}
      - alertname: DdzSeatingPaused
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: The table workers are behind, so new tables wait.
  - name: DdzTimersLate
    interval: 1m
    input_series:
      - series: 'ddz_timer_lateness_seconds_bucket{namespace="ddz",le="0.1"}'
        values: 0+60x20 1200+0x20
      - series: 'ddz_timer_lateness_seconds_bucket{namespace="ddz",le="10"}'
        values: 0+60x41
      - series: 'ddz_timer_lateness_seconds_bucket{namespace="ddz",le="+Inf"}'
        values: 0+60x41
    alert_rule_test:
      - {alertname: DdzTimersLate, eval_time: 20m}
      - alertname: DdzTimersLate
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: Timeouts and bot moves come late.
  - name: DdzLoopLagging
    interval: 1m
    input_series:
      - series: 'ddz_loop_lag_seconds_bucket{namespace="ddz",service="table",le="0.1"}'
        values: 0+60x20 1200+0x20
      - series: 'ddz_loop_lag_seconds_bucket{namespace="ddz",service="table",le="1"}'
        values: 0+60x41
      - series: 'ddz_loop_lag_seconds_bucket{namespace="ddz",service="table",le="+Inf"}'
        values: 0+60x41
    alert_rule_test:
      - {alertname: DdzLoopLagging, eval_time: 20m}
      - alertname: DdzLoopLagging
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning, service: table}
            exp_annotations:
              summary: A service is short of CPU.
  - name: DdzGatewayNearlyFull
    interval: 1m
    input_series:
      - series: 'ddz_sockets{namespace="ddz"}'
        values: 100+0x20 19000+0x20
      - series: 'ddz_socket_limit{namespace="ddz"}'
        values: 20000+0x41
    alert_rule_test:
      - {alertname: DdzGatewayNearlyFull, eval_time: 20m}
      - alertname: DdzGatewayNearlyFull
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: A gateway holds over four fifths of the sockets that it may.
  - name: DdzDeadLetters
    interval: 1m
    input_series:
      - series: 'ddz_dead_letters_total{namespace="ddz"}'
        values: 0+0x35 1+0x5
    alert_rule_test:
      - {alertname: DdzDeadLetters, eval_time: 20m}
      - alertname: DdzDeadLetters
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: A message or a table could not be handled.
  - name: no service at all can work
    interval: 1m
    input_series:
      - series: 'ddz_ready{namespace="ddz",service="gateway"}'
        values: 1+0x20 0+0x20
      - series: 'ddz_ready{namespace="ddz",service="matchmaking"}'
        values: 1+0x20 0+0x20
      - series: 'ddz_ready{namespace="ddz",service="table"}'
        values: 1+0x20 0+0x20
      - series: 'ddz_ready{namespace="ddz",service="timer"}'
        values: 1+0x20 0+0x20
      - series: 'ddz_ready{namespace="ddz",service="bot"}'
        values: 1+0x20 0+0x20
      - series: 'up{namespace="ddz",job="ddz"}'
        values: 1+0x41
    alert_rule_test:
      - {alertname: DdzServiceDown, eval_time: 20m}
      - alertname: DdzServiceDown
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: critical}
            exp_annotations:
              summary: One of the five services has no copy that can work.
  - name: DdzNoPods
    interval: 1m
    input_series:
      - series: 'up{namespace="ddz",job="ddz"}'
        values: 1+0x20 stale
      - series: 'up{namespace="other",job="ddz"}'
        values: 1+0x41
    alert_rule_test:
      - {alertname: DdzNoPods, eval_time: 20m}
      - alertname: DdzNoPods
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: critical}
            exp_annotations:
              summary: Prometheus finds no pod of ddz at all.
  - name: DdzCopySick
    interval: 1m
    input_series:
      - series: 'ddz_ready{namespace="ddz",service="gateway",pod="a"}'
        values: 1+0x41
      - series: 'ddz_ready{namespace="ddz",service="gateway",pod="b"}'
        values: 1+0x20 0+0x20
      - series: 'ddz_ready{namespace="ddz",service="table",pod="c"}'
        values: 0+0x41
    alert_rule_test:
      - {alertname: DdzCopySick, eval_time: 20m}
      - alertname: DdzCopySick
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning, service: gateway, pod: b}
            exp_annotations:
              summary: One copy of a service cannot work, while others can.
  - name: DdzReplicaMissing
    interval: 1m
    input_series:
      - series: 'ddz_redis_replicas{namespace="ddz"}'
        values: 2+0x20 1+0x20
      - series: 'ddz_redis_replicas_needed{namespace="ddz"}'
        values: 1+0x41
      - series: 'ddz_redis_replicas{namespace="lone"}'
        values: 0+0x41
      - series: 'ddz_redis_replicas_needed{namespace="lone"}'
        values: 0+0x41
    alert_rule_test:
      - {alertname: DdzReplicaMissing, eval_time: 20m}
      - alertname: DdzReplicaMissing
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: Redis has no replica to spare, so one more loss pauses every game.
  - name: DdzRedisNearlyFull
    interval: 1m
    input_series:
      - series: 'ddz_redis_memory_bytes{namespace="ddz"}'
        values: 500+0x20 900+0x20
      - series: 'ddz_redis_memory_limit_bytes{namespace="ddz"}'
        values: 1000+0x41
      - series: 'ddz_redis_memory_bytes{namespace="unlimited"}'
        values: 900+0x41
      - series: 'ddz_redis_memory_limit_bytes{namespace="unlimited"}'
        values: 0+0x41
    alert_rule_test:
      - {alertname: DdzRedisNearlyFull, eval_time: 20m}
      - alertname: DdzRedisNearlyFull
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: Redis uses over four fifths of its memory; from nine tenths, sign-ups are refused.
  - name: DdzRedisRolledBack
    interval: 1m
    input_series:
      - series: 'ddz_redis_rollbacks_total{namespace="ddz"}'
        values: 0+0x35 1+0x5
    alert_rule_test:
      - {alertname: DdzRedisRolledBack, eval_time: 20m}
      - alertname: DdzRedisRolledBack
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: critical}
            exp_annotations:
              summary: Redis has lost writes that it had acknowledged.
  - name: DdzRedisClockStepped
    interval: 1m
    input_series:
      - series: 'ddz_redis_clock_offset_seconds{namespace="ddz"}'
        values: 0+0x35 3600+0x5
      - series: 'ddz_redis_clock_offset_seconds{namespace="long-ago"}'
        values: 60+0x41
    alert_rule_test:
      - {alertname: DdzRedisClockStepped, eval_time: 20m}
      - alertname: DdzRedisClockStepped
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: Redis's clock has stepped back.
  - name: DdzDeadLettersQueued
    interval: 1m
    input_series:
      - series: 'ddz_dead_letters_queued{namespace="ddz"}'
        values: 0+0x20 2+0x20
    alert_rule_test:
      - {alertname: DdzDeadLettersQueued, eval_time: 20m}
      - alertname: DdzDeadLettersQueued
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: Messages lie in the dead-letters queue.
  - name: DdzQueueRemade
    interval: 1m
    input_series:
      - series: 'ddz_queues_remade_total{namespace="ddz"}'
        values: 0+0x35 1+0x5
    alert_rule_test:
      - {alertname: DdzQueueRemade, eval_time: 20m}
      - alertname: DdzQueueRemade
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: A work queue confirmed nothing, and was made again.
  - name: DdzBackupOld
    interval: 1m
    input_series:
      - series: 'kube_cronjob_status_last_successful_time{namespace="ddz",cronjob="ddz-backup"}'
        values: -91800+0x41
    alert_rule_test:
      - {alertname: DdzBackupOld, eval_time: 20m}
      - alertname: DdzBackupOld
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: No scheduled backup has succeeded for over a day.
  - name: no pod was ever found
    alert_rule_test:
      - alertname: DdzNoPods
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Prometheus finds no pod of ddz at all.
  - name: one shard is away, and later all are
    interval: 1m
    input_series:
      - series: 'ddz_outage{namespace="ddz"}'
        values: 0+0x20 1+0x40
      - series: 'ddz_shard_outage{namespace="ddz",shard="0"}'
        values: 0+0x45 1+0x15
      - series: 'ddz_shard_outage{namespace="ddz",shard="1"}'
        values: 0+0x20 1+0x40
    alert_rule_test:
      - {alertname: DdzShardOutage, eval_time: 20m}
      - {alertname: DdzOutage, eval_time: 40m}
      - alertname: DdzShardOutage
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: critical, shard: "1"}
            exp_annotations:
              summary: One shard's games are paused, while others go on.
      - {alertname: DdzShardOutage, eval_time: 60m}
      - alertname: DdzOutage
        eval_time: 60m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: critical}
            exp_annotations:
              summary: Commands are not getting through, so every game is paused.
  - name: DdzArchiveBehind
    interval: 1m
    input_series:
      - series: 'ddz_unarchived_age_seconds{namespace="ddz"}'
        values: 1+0x20 60+60x20
    alert_rule_test:
      - {alertname: DdzArchiveBehind, eval_time: 20m}
      - alertname: DdzArchiveBehind
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: Finished games have waited over five minutes for the database.
  - name: DdzArchiveBacklogNearlyFull
    interval: 1m
    input_series:
      - series: 'ddz_unarchived_games{namespace="ddz"}'
        values: 30+0x20 3000+3000x20
      - series: 'ddz_unarchived_limit{namespace="ddz"}'
        values: 100000+0x41
    alert_rule_test:
      - {alertname: DdzArchiveBacklogNearlyFull, eval_time: 20m}
      - alertname: DdzArchiveBacklogNearlyFull
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: critical}
            exp_annotations:
              summary: Games that wait for the database fill over half of their room in Redis.
  - name: DdzDiskNearlyFull
    interval: 1m
    input_series:
      - series: 'ddz_ready{namespace="ddz"}'
        values: 1+0x41
      - series: 'ddz_ready{namespace="club"}'
        values: 1+0x41
      - series: 'ddz_database_disk_used_ratio{namespace="club"}'
        values: 0.5+0.01x41
      - series: 'kubelet_volume_stats_used_bytes{namespace="ddz"}'
        values: 50+1x41
      - series: 'kubelet_volume_stats_capacity_bytes{namespace="ddz"}'
        values: 100+0x41
      - series: 'kubelet_volume_stats_used_bytes{namespace="not-ours"}'
        values: 99+0x41
      - series: 'kubelet_volume_stats_capacity_bytes{namespace="not-ours"}'
        values: 100+0x41
    alert_rule_test:
      - {alertname: DdzDiskNearlyFull, eval_time: 20m}
      - alertname: DdzDiskNearlyFull
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, severity: warning}
            exp_annotations:
              summary: A disk is over four fifths full, and games are kept for ever by default.
          - exp_labels: {namespace: club, severity: warning}
            exp_annotations:
              summary: A disk is over four fifths full, and games are kept for ever by default.
  - name: DdzDatabaseFailing
    interval: 1m
    input_series:
      - series: 'ddz_database_failures_total{namespace="ddz",service="gateway"}'
        values: 0+0x5 9+0x15 69+60x20
    alert_rule_test:
      - {alertname: DdzDatabaseFailing, eval_time: 20m}
      - alertname: DdzDatabaseFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: ddz, service: gateway, severity: warning}
            exp_annotations:
              summary: Calls to the database keep failing. Play goes on.
