# Runs the suite in shards and merges them into one report. In .gitlab-ci.yml:
#
#   include: aite.gitlab-ci.yml
#
# Set these among the project's CI/CD variables: AITE_REPOSITORY, the git URL of aite; AITE_BASE_URL,
# an address that the job can reach; and each {{secret:NAME}}. If the job must start the app, put
# that command in aite.config.json as "serve".

.aite:
  stage: test
  image: debian:12
  before_script:
    - apt-get update -qq
    - apt-get install -qq --no-install-recommends ca-certificates git make
    - git clone --depth 1 "${AITE_REPOSITORY:?set it to the git URL of aite}" /tmp/aite
    - make -C /tmp/aite setup install

# aite reads CI_NODE_INDEX and CI_NODE_TOTAL, so `parallel` is the only number to change.
aite-shard:
  extends: .aite
  parallel: 4
  script:
    - aite run --freeze --results shards scripts
  # With what each test saw when it last passed, a failure can say what has changed.
  cache:
    key: aite-$CI_NODE_INDEX
    when: always
    paths:
      - shards/.green/
      - shards/.history/
  artifacts:
    when: always
    expire_in: 1 day
    paths:
      - shards/

# It runs whatever became of the shards, and fails if a test failed or a shard is missing.
aite-report:
  extends: .aite
  needs:
    - aite-shard
  when: always
  script:
    - aite report --results results shards
  artifacts:
    when: always
    paths:
      - results/
    reports:
      junit: results/*/junit.xml
