package jmpi.operator.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import java.util.Map;

/** How the operator marks what it makes. */
public final class Labels {
  /** On everything: the clusterName. */
  public static final String CLUSTER = "jmpi.alt/cluster";

  /** On pods: "node" or "launcher". */
  public static final String ROLE = "jmpi.alt/role";

  /** On launchers and their pods: the jobName. */
  public static final String JOB = "jmpi.alt/job";

  private Labels() {}

  public static String clusterOf(HasMetadata object) {
    return object.getMetadata().getLabels().getOrDefault(CLUSTER, "");
  }

  /** The metadata of a part of a cluster, which Kubernetes deletes with its owner. */
  public static ObjectMeta ownedBy(HasMetadata owner, String clusterName, String name) {
    return new ObjectMetaBuilder()
        .withNamespace(owner.getMetadata().getNamespace())
        .withName(name)
        .withLabels(Map.of(CLUSTER, clusterName))
        .withOwnerReferences(
            new OwnerReferenceBuilder()
                .withApiVersion(owner.getApiVersion())
                .withKind(owner.getKind())
                .withName(owner.getMetadata().getName())
                .withUid(owner.getMetadata().getUid())
                .withController(true)
                .build())
        .build();
  }

  /** A name that an earlier object of the same name did not give. */
  public static String unique(String name, HasMetadata object) {
    return name + "-" + object.getMetadata().getUid().substring(0, 8);
  }
}
