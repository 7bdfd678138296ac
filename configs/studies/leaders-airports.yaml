# yaml-language-server: $schema=../schema.json
experiment: leaders
reproduces: leaders-airports
title: "Leaders: three airport networks"
description: Fu, Zhang & Wu (2017) do not say which network of US airports they used, so their claims are tested on all three candidates.
networks: [usair97, usairport500, usairport2010]
methods:
  - bgll
  - rb
  - cpm
  - scluster
  - uvcluster
  - oslom
  - {name: svi, weak_memberships: true, label: SVI} # as its authors' program reads the model
  - infomap
  - copra
weighted: false
seeds: 1..5
leaders:
  degree: all # the paper ignores direction
  null_model: [mean-degree, exact]
  retest: 2
figures:
  show: [rho-by-size, leader-shares]
