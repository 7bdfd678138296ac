# yaml-language-server: $schema=../schema.json
experiment: leaders
reproduces: leaders-known
title: "Leaders: known communities, under every null model"
description: Fig. 3 of Fu, Zhang & Wu (2017) with the two exact null models, and its claims for the same groups of nodes in rewired networks.
networks: [dolphins, football, karate, polblogs, polbooks, school6, school7, word]
methods: []
weighted: false
seeds: 1..5
leaders:
  degree: all # the paper ignores direction
  null_model: [exact, simulation, mean-degree, fixed-edges]
  samples: [500, 1000]
  min_size: 1 # the paper counts every known community
  retest: 10
