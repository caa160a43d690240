#!/usr/bin/env bash
# Repeats the manual's experiment on a real model, in the given folder. More arguments go to turnscope simulate.
# Needs a built Turnscope, llama-server on PATH, and: pip install gguf huggingface_hub safetensors ml_dtypes
set -euo pipefail
root="$(cd "$(dirname "$0")/../.." && pwd)"
folder="${1:?name a folder for the model and the results}"
model=SmolLM2-360M-Instruct
server="http://127.0.0.1:${PORT:=8089}"

mkdir -p "$folder"
[ -f "$folder/$model.gguf" ] || python3 "$root/scripts/real-model/to-gguf.py" "HuggingFaceTB/$model" "$folder/$model.gguf"
llama-server -m "$folder/$model.gguf" --alias "$model" --host 127.0.0.1 --port "$PORT" --offline -np 8 -c 12288 \
  >"$folder/server.log" 2>&1 &
pid=$!
trap 'kill "$pid"' EXIT
until curl -sf "$server/health" >/dev/null; do kill -0 "$pid"; sleep 1; done

node "$root/dist/node/cli/main.js" simulate --model "$model" --base-url "$server/v1" \
  --instructions "$root/data/samples/arithmetic.json" --conditions full,concat,sharded,recap,snowball \
  --user fixed --runs 2 --max-tokens 200 --concurrency 8 --timeout 900 -o "$folder/$model.jsonl" "${@:2}"
