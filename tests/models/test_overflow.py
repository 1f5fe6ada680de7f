import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from inglenook.models.encoder import OVERFLOW_TRIAL, open_session, products_overflow


def trial_graph():
    """The source of the packaged file."""
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["bytes", "weights"], ["sums"])],
        "overflow",
        [helper.make_tensor_value_info("bytes", TensorProto.UINT8, [1, 64])],
        [helper.make_tensor_value_info("sums", TensorProto.INT32, [1, 16])],
        [numpy_helper.from_array(np.full((64, 16), 127, np.int8), "weights")],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


def test_the_packaged_trial_is_the_one_described():
    assert onnx.load(OVERFLOW_TRIAL) == trial_graph()


def test_the_largest_products_are_exact_as_the_encoders_are_run_here():
    session = open_session(OVERFLOW_TRIAL, widened=products_overflow())
    (sums,) = session.run(None, {"bytes": np.full((1, 64), 255, np.uint8)})
    assert (sums == 64 * 255 * 127).all()
