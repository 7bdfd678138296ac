# yaml-language-server: $schema=schema.json
experiment: variance
reproduces: leaders-variance
title: "Leaders: the degree variance of random graphs"
description: Fig. 2 of Fu, Zhang & Wu (2017), at the paper's full size, beside the exact curve.
variance:
  graphs: 1000
  curves:
    - {nodes: 10, mean_degree: [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5]}
    - {nodes: 100, mean_degree: [2, 4, 6, 8, 10, 12, 14, 16, 18, 20]}
    - {nodes: 1000, mean_degree: [3, 6, 9, 12, 15, 18, 21, 24, 27, 30]}
    - {nodes: 10000, mean_degree: [4, 8, 12, 16, 20, 24, 28, 32, 36, 40]}
