# yaml-language-server: $schema=../schema.json
experiment: leaders
reproduces: leaders-airports
title: "Leaders: three airport networks"
description: Fu, Zhang & Wu (2017) do not say which network of US airports they used, so their claim is tested on all three candidates.
networks: [usair97, usairport500, usairport2010]
methods: [bgll, rb, cpm, scluster, uvcluster, oslom, svi, infomap, copra]
weighted: false
seeds: 1..5
leaders:
  null_model: [mean-degree, exact]
