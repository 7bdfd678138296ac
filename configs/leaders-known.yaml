# yaml-language-server: $schema=schema.json
# configs/studies/ repeats this under other null models, and on rewired networks.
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
  null_model: [simulation, mean-degree]
  samples: [1000, 500]
  min_size: 1 # the paper counts every known community
figures:
  show: [fig-1, fig-3a, fig-3b, fig-3c, fig-s1]
