# A malleable job for the cluster in cluster.yaml. It follows kubectl scale mpicluster demo --replicas=N.
apiVersion: jmpi.alt/v1
kind: MpiJob
metadata:
  name: laplace
spec:
  jobName: laplace
  clusterName: demo
  command: jmpirun --min-np 1 laplace --size 3000 --json -
