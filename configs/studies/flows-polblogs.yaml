# yaml-language-server: $schema=../schema.json
experiment: [flows, leaders]
title: "Flows: political blogs"
description: The analysis of Ghosh & Lerman on a bundled network that their paper does not use.
networks:
  - dataset: polblogs
    cohesiveness: [group]
seeds: 1..5
flows:
  iterations: [100, 10, 30, 300]
  runs: 100 # as in the paper
