# docs/evaluation.md says how to use this.
x-evaluation: &evaluation
  build:
    context: .
    args:
      BASE: ${PAGER_LIVE_BASE:-debian:bookworm-slim}
  user: ${PAGER_LIVE_USER:-1000:1000}
  init: true
  environment:
    PAGER_LIVE_WORKERS: ${PAGER_LIVE_WORKERS:-2}
    PAGER_LIVE_API_KEY:
    PAGER_LIVE_EXECUTOR_API_KEY:
    PAGER_LIVE_JUDGE_API_KEY:
    HF_TOKEN:
    # Downloaded data sets outlast the container.
    HF_HOME: /results/.huggingface
  volumes:
    - type: bind
      source: ${PAGER_LIVE_RESULTS:-./runs}
      target: /results
      bind:
        # Docker would make a missing folder as root.
        create_host_path: false

services:
  evaluate:
    <<: *evaluation
    command: bench generated test --reference-plan --out generated

  evaluate-model:
    <<: *evaluation
    profiles: [gpu]
    depends_on:
      vllm:
        condition: service_healthy
    command: >-
      bench generated test --out model --model-url http://vllm:8000/v1
      --planner paper --executor vlm --profile ${PAGER_LIVE_PROFILE:-qwen3-vl} --open-loop

  vllm:
    profiles: [gpu]
    image: vllm/vllm-openai:${VLLM_VERSION:-v0.32.0}
    entrypoint: [vllm, serve]
    command:
      - ${PAGER_LIVE_MODEL:-Qwen/Qwen3-VL-8B-Instruct}
      - --max-model-len=16384
      - --max-num-seqs=4
      - --gpu-memory-utilization=0.95
      - '--limit-mm-per-prompt={"image":2,"video":0}'
      - '--mm-processor-kwargs={"max_pixels":1048576}'
      - '--override-generation-config={"max_new_tokens":4096}'
    environment:
      HF_TOKEN:
    ports:
      - 127.0.0.1:8000:8000
    shm_size: 8gb
    volumes:
      - models:/root/.cache/huggingface
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]
    healthcheck:
      test:
        - CMD
        - python3
        - -c
        - import urllib.request as u; u.urlopen("http://127.0.0.1:8000/health")
      interval: 15s
      timeout: 10s
      # The first start downloads the model.
      start_period: 30m

volumes:
  models:
