# yaml-language-server: $schema=schema.json
# configs/studies/ repeats this with more seeds, and with rewired networks.
experiment: leaders
reproduces: leaders-detected
title: "Leaders: nine detection methods"
description: Table 2 and Figs. 4 and 5 of Fu, Zhang & Wu (2017), with the paper's ⟨k⟩ as the null model and again with the exact one.
networks: [usair97, ca-hepth, pgp, power]
methods: [bgll, rb, cpm, scluster, uvcluster, oslom, svi, infomap, copra]
weighted: false
leaders:
  null_model: [mean-degree, exact]
