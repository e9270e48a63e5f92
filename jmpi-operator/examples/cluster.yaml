# Two nodes that share a folder of the worker nodes. It must lie under the operator's JMPI_VOLUME_ROOT.
apiVersion: jmpi.alt/v1
kind: MpiCluster
metadata:
  name: demo
spec:
  clusterName: demo
  clusterNodeImage: jmpi:0.1.0
  clusterNodesCount: 2
  coresPerNode: 1
  memoryPerNode: 1024
  localVolumePath: /srv/jmpi/demo
  localVolumeCapacity: 10
