# An image with Open MPI and OpenSSH in place of jmpi, on storage from a class.
apiVersion: jmpi.alt/v1
kind: MpiCluster
metadata:
  name: native
spec:
  clusterName: native
  clusterNodeImage: my-open-mpi:1
  clusterNodesCount: 2
  coresPerNode: 1
  memoryPerNode: 1024
  sshPort: 22
  storageClassName: nfs
  localVolumeCapacity: 10
---
apiVersion: jmpi.alt/v1
kind: MpiJob
metadata:
  name: hostnames
spec:
  jobName: hostnames
  clusterName: native
  command: mpirun hostname
