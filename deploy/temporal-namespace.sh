#!/bin/sh
# Creates the namespace `default` if it is missing. Temporal's port opens before it can answer, so this tries for a minute.
for _ in $(seq 30); do
  temporal operator namespace describe --namespace default >/dev/null 2>&1 && exit 0
  temporal operator namespace create --namespace default && exit 0
  sleep 2
done
exit 1
