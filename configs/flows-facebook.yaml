# yaml-language-server: $schema=schema.json
# configs/studies/ repeats this at other times, and on rewired networks.
experiment: flows
reproduces: flows-facebook
title: "Flows: Facebook"
description: Figs. 3 and 4 of Ghosh & Lerman (2015), on the friendships at American University.
networks:
  - dataset: american75
    cohesiveness: [major, dorm, year, status]
seeds: 1..5
flows:
  runs: 100 # as in the paper
  iterations: 100 # as in the paper
  rewire: 0
figures:
  show: [fig-3a, fig-3b, fig-4]
