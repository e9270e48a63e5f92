# miniFE, with a rank on every core of the cluster in cluster.yaml.
apiVersion: jmpi.alt/v1
kind: MpiJob
metadata:
  name: minife
spec:
  jobName: minife
  clusterName: demo
  command: jmpirun minife -nx 20 -ny 20 -nz 20
  deadlineSeconds: 600
