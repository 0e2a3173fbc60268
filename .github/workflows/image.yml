# Builds the image, the wheel and the chart on every change, and publishes them on a tag such as v1.2.0.
# docs/operations.md says what to set for the image and the chart to go to a registry.
name: Image

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - run: make compose-up
      - name: Play on it, with the official Redis and RabbitMQ
        run: |
          compose="docker compose --file deploy/compose.yaml"
          $compose exec -T timer ddz loadtest --url http://gateway:8000 --tables 3 --seconds 5 --think 0.1
          $compose exec -T timer ddz check
      - if: failure()
        run: docker compose --file deploy/compose.yaml logs
      - run: python3 -m pip wheel --no-deps --wheel-dir dist .
      - name: Package the chart, with the published image as its default
        env:
          IMAGE: ${{ vars.IMAGE || 'ddz' }}
        run: |
          sed -i "s|^  repository: ddz$|  repository: $IMAGE|" k8s/chart/values.yaml
          helm lint --strict k8s/chart
          helm package k8s/chart --destination dist
          cp k8s/values/*.yaml dist
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: |
          test "$(docker run --rm ddz:local --version)" = "ddz ${GITHUB_REF_NAME#v}"
          test -e "dist/ddz-${GITHUB_REF_NAME#v}.tgz"
          docker save ddz:local | gzip >dist/ddz-image.tar.gz
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v7
        with: {name: dist, path: dist}

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      actions: read
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - run: gh run download "$GITHUB_RUN_ID" --name dist --dir dist
      - name: Push the image that was played on, and the chart
        if: vars.IMAGE != ''
        env:
          IMAGE: ${{ vars.IMAGE }}
          REGISTRY_USER: ${{ secrets.REGISTRY_USER || github.actor }}
          REGISTRY_PASSWORD: ${{ secrets.REGISTRY_PASSWORD || github.token }}
        run: |
          echo "$REGISTRY_PASSWORD" | docker login "${IMAGE%%/*}" --username "$REGISTRY_USER" --password-stdin
          docker load --input dist/ddz-image.tar.gz
          docker tag ddz:local "$IMAGE:${GITHUB_REF_NAME#v}"
          docker push "$IMAGE:${GITHUB_REF_NAME#v}"
          echo "$REGISTRY_PASSWORD" | helm registry login "${IMAGE%%/*}" --username "$REGISTRY_USER" --password-stdin
          helm push "dist/ddz-${GITHUB_REF_NAME#v}.tgz" "oci://${IMAGE%/*}/charts"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
