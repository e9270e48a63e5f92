package jmpi.miniapps.train;

import ai.djl.Device;
import ai.djl.ndarray.NDArray;
import ai.djl.nn.Parameter;
import ai.djl.training.optimizer.Optimizer;
import ai.djl.training.optimizer.Sgd;
import ai.djl.training.tracker.Tracker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** DJL's SGD, with the velocities where a checkpoint can reach them. DJL's own are private. */
final class MomentumSgd extends Sgd {
  private final List<Parameter> parameters;
  private final Map<String, NDArray> velocities = new LinkedHashMap<>();

  MomentumSgd(List<Parameter> parameters, Options options) {
    super(
        Optimizer.sgd()
            .setLearningRateTracker(Tracker.fixed((float) options.rate()))
            .optMomentum((float) options.momentum())
            .optWeightDecays((float) options.weightDecay()));
    this.parameters = parameters;
    for (Parameter parameter : parameters) {
      NDArray weight = parameter.getArray();
      velocities.put(parameter.getId(), weight.getManager().zeros(weight.getShape()));
    }
  }

  @Override
  protected NDArray withDefaultState(
      Map<String, Map<Device, NDArray>> hidden,
      String id,
      Device device,
      Function<String, NDArray> initial) {
    return Objects.requireNonNull(velocities.get(id));
  }

  /** Moves the parameters along their gradients, and sets those to zero. */
  void step() {
    for (Parameter parameter : parameters) {
      try (NDArray gradient = parameter.getArray().getGradient()) {
        update(parameter.getId(), parameter.getArray(), gradient);
      }
    }
  }

  Tensors velocities() {
    return new Tensors(List.copyOf(velocities.values()));
  }
}
