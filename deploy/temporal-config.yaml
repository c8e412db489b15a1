# Temporal's dynamic configuration, for docker-compose.yml.

# No timer fires sooner than this, 1 s by default. Pakka's first retry of an unreachable bank is due in 100 ms.
history.timerProcessorMaxTimeShift:
  - value: 10ms

# Search attributes can be used as soon as Pakka has registered them. Not for production: each read goes to the database.
system.forceSearchAttributesCacheRefreshOnRead:
  - value: true
