"""Turn a Llama-style checkpoint, such as SmolLM2, into an ONNX graph with 8-bit weights.

The graph reads the `embeddings` of tokens on top of a key-value cache and gives
`log_probabilities` of the token after each of `rows`.

The state between layers is turned by a random rotation, which is folded into the weights. That
leaves the results as they are but spreads a few huge values over all channels, so that most
products can use one scale for all their inputs, which is the quickest kind (Ashkboos et al.,
"QuaRot: Outlier-Free 4-Bit Inference in Rotated LLMs").
"""

import json
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from tqdm import tqdm

from foreword.errors import ForewordError
from foreword.neural.store import EMBEDDINGS, GRAPH, WEIGHTS, Shape

CONFIG = "config.json"
CHECKPOINT = "model.safetensors"

# Inputs that are not rotated share one scale per block of this many, and so do their weights.
_BLOCK = 128
_ZERO_POINT = 128
# ONNX Runtime maps weights into memory, and a mapping starts at such a boundary on Windows.
_ALIGNMENT = 1 << 16
_RUNTIME_OPERATORS = "com.microsoft"
# Anything else in a configuration would need other operators.
_SUPPORTED = {
    "hidden_act": "silu",
    "tie_word_embeddings": True,
    "attention_bias": False,
    "mlp_bias": False,
    "rope_scaling": None,
}

_Matrix = NDArray[np.float32]


def convert(source: Path, target: Path) -> None:
    """Write the graph, weights and shape of the checkpoint in `source` into `target`."""
    config = json.loads((source / CONFIG).read_bytes())
    if config["model_type"] != "llama" or any(
        config.get(key, value) != value for key, value in _SUPPORTED.items()
    ):
        raise ForewordError("only models built like SmolLM2 (Llama with tied embeddings) can run")
    shape = Shape(
        width=config["hidden_size"],
        n_layers=config["num_hidden_layers"],
        n_key_heads=config["num_key_value_heads"],
        head_size=config["hidden_size"] // config["num_attention_heads"],
        # Transformers 5 saves this setting one level down.
        rope_theta=config.get("rope_parameters", config)["rope_theta"],
        start_token=config["bos_token_id"],
    )
    with (
        safe_open(source / CHECKPOINT, "numpy") as checkpoint,
        (target / WEIGHTS).open("wb") as weights,
    ):
        graph = _Graph(config, checkpoint, weights)
        (target / EMBEDDINGS).write_bytes(graph.embeddings().astype(np.float16).data)
        onnx.save(graph.build(shape), target / GRAPH)
    shape.write(target)


class _Graph:
    """Collects nodes. Each method returns the name of the value that it adds."""

    def __init__(self, config: dict[str, Any], checkpoint: Any, weights: BinaryIO) -> None:
        self._config, self._checkpoint, self._weights = config, checkpoint, weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        width = config["hidden_size"]
        noise = np.random.default_rng(0).standard_normal((width, width), np.float32)
        self._rotation = np.linalg.qr(noise).Q
        self._ones = self._constant(np.ones(width, np.float32)).name

    def embeddings(self) -> _Matrix:
        rotated: _Matrix = self._tensor("embed_tokens") @ self._rotation
        return rotated

    def build(self, shape: Shape) -> onnx.ModelProto:
        state = "embeddings"
        for layer in tqdm(range(shape.n_layers), "Preparing", unit="layer"):
            state = self._node("Add", [state, self._attention(state, layer)])
            state = self._node("Add", [state, self._feed_forward(state, layer)])
        state = self._norm(self._node("Gather", [state, "rows"], axis=1))
        # What all tokens share does not change a softmax, and would only use up precision.
        output = self._tensor("embed_tokens")
        logits = self._read(state, "norm", output - output.mean(axis=0))
        self._nodes.append(helper.make_node("LogSoftmax", [logits], ["log_probabilities"]))

        def values(kind: int, *names: str) -> list[onnx.ValueInfoProto]:
            return [helper.make_tensor_value_info(name, kind, None) for name in names]

        caches = [f"{kind}{i}" for i in range(shape.n_layers) for kind in ("keys", "values")]
        graph = helper.make_graph(
            self._nodes,
            "foreword",
            values(TensorProto.INT32, "rows", "last_slot", "n_slots")
            + values(TensorProto.FLOAT, "embeddings", "cos", "sin", *caches),
            values(TensorProto.FLOAT, "log_probabilities", *(f"new_{name}" for name in caches)),
            self._constants,
        )
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME_OPERATORS, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)

    def _tensor(self, name: str) -> _Matrix:
        # Numpy knows bfloat16 because onnx imports ml_dtypes.
        return np.asarray(self._checkpoint.get_tensor(f"model.{name}.weight"), np.float32)

    def _attention(self, state: str, layer: int) -> str:
        prefix = f"layers.{layer}.self_attn"
        stacked = np.concatenate([self._tensor(f"{prefix}.{x}_proj") for x in "qkv"])
        packed = self._read(self._norm(state), f"layers.{layer}.input_layernorm", stacked)
        cache = [f"keys{layer}", f"values{layer}"]
        attended = self._runtime_node(
            "GroupQueryAttention",
            [packed, "", "", *cache, "last_slot", "n_slots", "cos", "sin"],
            num_heads=self._config["num_attention_heads"],
            kv_num_heads=self._config["num_key_value_heads"],
            do_rotary=1,
        )
        self._nodes[-1].output.extend(f"new_{name}" for name in cache)
        return self._write(attended, f"{prefix}.o_proj")

    def _feed_forward(self, state: str, layer: int) -> str:
        state, prefix = self._norm(state), f"layers.{layer}.mlp"
        norm = f"layers.{layer}.post_attention_layernorm"
        gate = self._read(state, norm, self._tensor(f"{prefix}.gate_proj"))
        up = self._read(state, norm, self._tensor(f"{prefix}.up_proj"))
        # With alpha 1, this is SiLU.
        gate = self._runtime_node("QuickGelu", [gate], alpha=1.0)
        return self._write(self._node("Mul", [gate, up]), f"{prefix}.down_proj")

    def _norm(self, state: str) -> str:
        """Without its weights, which are folded into whatever reads the result."""
        epsilon = self._config["rms_norm_eps"]
        return self._node("SimplifiedLayerNormalization", [state, self._ones], epsilon=epsilon)

    def _read(self, state: str, norm: str, matrix: _Matrix) -> str:
        """A product of the rotated state."""
        codes, scales = _quantize((matrix * self._tensor(norm)) @ self._rotation)
        inputs = [state, self._stored(codes.T.astype(np.int8, order="C")), self._stored(scales)]
        return self._runtime_node("DynamicQuantizeMatMul", inputs)

    def _write(self, values: str, name: str) -> str:
        """A product that is to be added to the rotated state."""
        matrix = self._rotation.T @ self._tensor(name)
        padded = np.pad(matrix, [(0, 0), (0, -matrix.shape[1] % _BLOCK)])
        codes, scales = _quantize(padded.reshape(len(matrix), -1, _BLOCK))
        return self._runtime_node(
            "MatMulNBits",
            [values, self._stored((codes + _ZERO_POINT).astype(np.uint8)), self._stored(scales)],
            N=matrix.shape[0],
            K=matrix.shape[1],
            bits=8,
            block_size=_BLOCK,
            accuracy_level=4,  # Multiply in 8-bit integers.
        )

    def _constant(self, array: NDArray[Any]) -> TensorProto:
        self._constants.append(numpy_helper.from_array(array, f"c{len(self._constants)}"))
        return self._constants[-1]

    def _stored(self, array: NDArray[Any]) -> str:
        """A constant kept in the weights file, so that loading never holds two copies of all."""
        tensor = self._constant(array)
        self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
        onnx.external_data_helper.set_external_data(
            tensor, WEIGHTS, self._weights.tell(), array.nbytes
        )
        self._weights.write(tensor.raw_data)
        tensor.ClearField("raw_data")
        return tensor.name

    def _runtime_node(self, operator: str, inputs: list[str], **attributes: Any) -> str:
        return self._node(operator, inputs, domain=_RUNTIME_OPERATORS, **attributes)

    def _node(self, operator: str, inputs: list[str], **attributes: Any) -> str:
        name = f"v{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name


def _quantize(values: _Matrix) -> tuple[_Matrix, _Matrix]:
    """Whole numbers from -127 to 127, and a scale for each row of the last axis."""
    scales = np.maximum(np.abs(values).max(axis=-1, keepdims=True) / 127, np.float32(1e-30))
    return np.rint(values / scales), scales[..., 0]
