# Your own Redis, RabbitMQ and PostgreSQL, which the Secret ddz-secrets names.
existingSecret: ddz-secrets
redis: {layout: external}
rabbitmq: {layout: external}
postgres: {layout: external}
