apiVersion: v2
name: ddz
description: Online Dou Dizhu, with its Redis, RabbitMQ and PostgreSQL if you have none
type: application
version: 0.3.0
appVersion: 0.3.0
kubeVersion: ">=1.27.0-0"
keywords: [game, doudizhu]
