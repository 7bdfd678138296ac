# yaml-language-server: $schema=schema.json
experiment: leaders
reproduces: leaders-known
title: "Leaders: known communities"
description: Figs. 1, 3 and S1 and Table 1 of Fu, Zhang & Wu (2017), on eight networks whose communities are known.
networks: [dolphins, football, karate, polblogs, polbooks, school6, school7, word]
methods: []
weighted: false
seeds: 1..5
leaders:
  degree: all # the paper ignores direction
  null_model: [exact, simulation, mean-degree, fixed-edges]
  samples: [500, 1000]
  min_size: 3
