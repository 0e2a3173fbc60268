{{- /* This makes no object. It refuses values that would harm a deployment, before anything changes. */}}
{{- $prefix := include "ddz.prefix" . }}
{{- $namespace := .Release.Namespace }}
{{- $secretName := include "ddz.secretName" . }}
{{- $values := .Values }}

{{- range $name, $_ := $values.settings }}
  {{- if regexMatch "^DDZ_(REDIS_URL|AMQP_URL|DATABASE_URL|LOADTEST_KEY|CONSOLE_SETUP_KEY)$" $name }}
    {{- fail (printf "settings.%s is a secret. Put it in a Secret, as docs/operations.md says" $name) }}
  {{- else if regexMatch "^DDZ_(OPS_|CONSOLE_)?(HOST|PORT)$" $name }}
    {{- fail (printf "settings.%s is fixed, because the Services and probes rely on it. Leave it out" $name) }}
  {{- else if has $name (list "DDZ_ROOMS_FILE" "DDZ_FORBIDDEN_WORDS_FILE") }}
    {{- fail (printf "settings.%s names a file that no pod has. Give its text as the value rooms or forbiddenWords" $name) }}
  {{- end }}
{{- end }}
{{- if and (or $values.route.enabled $values.ingress.enabled) (not $values.host) }}
  {{- fail "A route or an Ingress needs the value host, such as ddz.example.com" }}
{{- end }}
{{- if and $values.route.enabled (eq (empty $values.route.parentRefs) (empty $values.route.gatewayClass)) }}
  {{- fail "Give either route.parentRefs, for a Gateway that exists, or route.gatewayClass, for a new one" }}
{{- end }}
{{- if and $values.proxy.podLabels (not $values.proxy.namespace) }}
  {{- fail "proxy.podLabels needs proxy.namespace" }}
{{- end }}
{{- if and (has "external" (list $values.redis.layout $values.rabbitmq.layout)) (not $values.existingSecret) }}
  {{- fail "For servers of your own, set existingSecret to a Secret with DDZ_REDIS_URL and DDZ_AMQP_URL" }}
{{- end }}

{{- if include "ddz.seesCluster" . }}
{{- $secret := include "ddz.secret" . | fromJson }}

{{- /* For each server: the key of its URL, and the host that each layout has there. */}}
{{- $servers := dict
  "redis" (list "DDZ_REDIS_URL" (dict "single" "redis" "sentinel" "sentinel-0" "cluster" "redis-cluster"))
  "rabbitmq" (list "DDZ_AMQP_URL" (dict "single" "rabbitmq" "cluster" "rabbitmq-0"))
  "postgres" (list "DDZ_DATABASE_URL" (dict "single" "postgres")) }}
{{- range $server, $named := $servers }}
  {{- $wanted := get $values $server }}
  {{- $live := lookup "apps/v1" "StatefulSet" $namespace (print $prefix $server) }}
  {{- if and (eq $server "redis") (not $live) }}
    {{- $live = lookup "apps/v1" "StatefulSet" $namespace (print $prefix "redis-a") }}
  {{- end }}
  {{- $isOurs := eq (dig "spec" "template" "metadata" "labels" "app.kubernetes.io/part-of" "" $live) (print $prefix "ddz") }}
  {{- $isWanted := ne $wanted.layout "external" }}

  {{- range $layout, $host := last $named }}
    {{- $pattern := printf `[@/]%s%s(\.%s(\.svc[\w.]*)?)?([:/,]|$)` $prefix $host $namespace }}
    {{- if and (or $isOurs $isWanted) (ne $layout $wanted.layout) (regexMatch $pattern (get $secret (first $named))) }}
      {{- fail (printf "%s.layout is %s, but %s in the Secret %s names the bundled server of the layout %s. Give the values that were installed. docs/backups.md says how to move to another layout" $server $wanted.layout (first $named) $secretName $layout) }}
    {{- end }}
  {{- end }}

  {{- if and $isOurs $isWanted }}
    {{- $claim := (first $live.spec.volumeClaimTemplates).spec }}
    {{- if or (ne $claim.resources.requests.storage $wanted.storage) (ne ($claim.storageClassName | default "") $values.storageClass) }}
      {{- fail (printf "Kubernetes cannot change a StatefulSet's volumes, so set %s.storage=%s and storageClass=%q. To grow a volume, edit its claim" $server $claim.resources.requests.storage ($claim.storageClassName | default "")) }}
    {{- end }}

    {{- /* Only a pod that is ready counts, so that a mistyped tag can be taken back. */}}
    {{- $pod := lookup "v1" "Pod" $namespace (print $live.metadata.name "-0") }}
    {{- if dig "status" "containerStatuses" (list dict) $pod | first | dig "ready" false }}
      {{- $running := (first $pod.spec.containers).image }}
      {{- $release := eq $server "postgres" | ternary `:\d+` `:\d+\.\d+` }}
      {{- $from := splitList "@" $running | first | base | regexFind $release | trimPrefix ":" }}
      {{- $to := splitList "@" $wanted.image | first | base | regexFind $release | trimPrefix ":" }}
      {{- if and $from $to (ne $from $to) }}
        {{- if or (eq $server "postgres") (semverCompare (print "<" $from) $to) }}
          {{- fail (printf "%s cannot read the data of the release that runs now. Set %s.image=%s" $wanted.image $server $running) }}
        {{- end }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}

{{- $needed := dict
  "DDZ_REDIS_URL" true
  "DDZ_AMQP_URL" true
  "REDIS_PASSWORD" (ne $values.redis.layout "external")
  "RABBITMQ_PASSWORD" (ne $values.rabbitmq.layout "external")
  "RABBITMQ_COOKIE" (eq $values.rabbitmq.layout "cluster")
  "POSTGRES_PASSWORD" (ne $values.postgres.layout "external")
  "DDZ_DATABASE_URL" (ne $values.postgres.layout "external") }}
{{- $missing := list }}
{{- range $key, $isNeeded := $needed }}
  {{- if and $isNeeded (not (get $secret $key)) }}
    {{- $missing = append $missing $key }}
  {{- end }}
{{- end }}
{{- with $missing }}
  {{- fail (printf "The Secret %s in the namespace %s needs %s. Make it first, as docs/operations.md says" $secretName $namespace (join ", " .)) }}
{{- end }}

{{- with $values.privateCaSecret }}
  {{- if not (dig "data" "ca.crt" "" (lookup "v1" "Secret" $namespace .)) }}
    {{- fail (printf "The Secret %s in the namespace %s needs ca.crt" . $namespace) }}
  {{- end }}
{{- end }}

{{- if eq $values.services.table.autoscaler.by "queue" }}
  {{- $url := get $secret (include "ddz.kedaKey" .) }}
  {{- if or (regexMatch `[,\s]amqps?://` $url) (regexMatch `^amqps?://(.*@)?[\w-]+(:\d+)?(/[^@]*)?\s*$` $url) }}
    {{- fail (printf "KEDA takes one URL, and looks its host up from another namespace. Add KEDA_AMQP_URL to the Secret %s, with a host such as broker.%s" $secretName $namespace) }}
  {{- end }}
{{- end }}
{{- end }}
