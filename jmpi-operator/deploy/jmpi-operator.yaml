# All of jmpi's operator: kubectl apply -f jmpi-operator.yaml
# Set the image and JMPI_VOLUME_ROOT in the Deployment at the end. See docs/kubernetes.md.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  # A group must look like a domain. RFC 9476 keeps .alt out of the DNS, so nobody can own this one.
  name: mpiclusters.jmpi.alt
spec:
  group: jmpi.alt
  scope: Namespaced
  names:
    kind: MpiCluster
    plural: mpiclusters
    singular: mpicluster
    shortNames: [jmpicluster, jmpiclusters]
    categories: [jmpi]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale:
          specReplicasPath: .spec.clusterNodesCount
          statusReplicasPath: .status.readyNodes
      additionalPrinterColumns:
        - {name: Cluster, type: string, jsonPath: .spec.clusterName}
        - {name: Status, type: string, jsonPath: .status.phase}
        - {name: Nodes, type: integer, jsonPath: .spec.clusterNodesCount}
        - {name: Ready, type: integer, jsonPath: .status.readyNodes}
        - {name: Cores, type: integer, jsonPath: .spec.coresPerNode}
        - {name: Storage, type: string, jsonPath: .status.storagePath}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Image, type: string, jsonPath: .spec.clusterNodeImage, priority: 1}
        - name: Message
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].message
          priority: 1
      schema:
        openAPIV3Schema:
          description: Nodes that run MPI jobs, reach each other by SSH and share a volume at /nfs.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required:
                - clusterName
                - clusterNodeImage
                - clusterNodesCount
                - coresPerNode
                - memoryPerNode
                - localVolumeCapacity
              x-kubernetes-validations:
                - rule: has(self.localVolumePath) != has(self.storageClassName)
                  message: give either localVolumePath or storageClassName
                - rule: has(self.localVolumePath) == has(oldSelf.localVolumePath)
                  message: a cluster's storage cannot be changed
                - rule: self.sharedMemoryPerNode < self.memoryPerNode
                  message: sharedMemoryPerNode is part of memoryPerNode, so it must be less
                - rule: "!self.enableNvidiaGPU || !has(self.numGPUs) || self.numGPUs > 0"
                  message: enableNvidiaGPU needs a numGPUs of at least 1
              properties:
                clusterName:
                  description: The name by which jobs ask for the cluster. Its pods are NAME-0, NAME-1, ...
                  type: string
                  maxLength: 40
                  pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                  x-kubernetes-validations:
                    - {rule: self == oldSelf, message: clusterName cannot be changed}
                clusterNodeImage:
                  description: An image with jmpi, or with another MPI and OpenSSH.
                  type: string
                  maxLength: 512
                  pattern: ^[A-Za-z0-9][-A-Za-z0-9._:/@]*$
                clusterNodesCount:
                  description: The number of nodes. Each takes a worker node of its own.
                  type: integer
                  minimum: 1
                  maximum: 1000
                coresPerNode:
                  description: A node's cores, and its slots in the hostfile.
                  type: integer
                  minimum: 1
                  maximum: 4096
                memoryPerNode:
                  description: A node's memory in MB (2^20 bytes).
                  type: integer
                  minimum: 128
                  maximum: 67108864
                sharedMemoryPerNode:
                  description: The size of a node's /dev/shm in MB.
                  type: integer
                  default: 64
                  minimum: 1
                  maximum: 67108864
                sshPort:
                  description: The port of the nodes' SSH servers.
                  type: integer
                  default: 2222
                  minimum: 1
                  maximum: 65535
                localVolumePath:
                  description: >-
                    The folder for /nfs: one that all worker nodes share, under the operator's
                    JMPI_VOLUME_ROOT.
                  type: string
                  maxLength: 1024
                  pattern: ^/[^\x00-\x1f]+$
                  x-kubernetes-validations:
                    - rule: "!(self + '/').contains('/../')"
                      message: localVolumePath must not contain ..
                    - {rule: self == oldSelf, message: a cluster's storage cannot be changed}
                storageClassName:
                  description: The storage class for /nfs. It must offer ReadWriteMany.
                  type: string
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                  x-kubernetes-validations:
                    - {rule: self == oldSelf, message: a cluster's storage cannot be changed}
                localVolumeCapacity:
                  description: The size of /nfs in GB (2^30 bytes).
                  type: integer
                  minimum: 1
                  maximum: 1000
                  x-kubernetes-validations:
                    - {rule: self == oldSelf, message: a cluster's storage cannot be changed}
                enableNvidiaGPU:
                  description: Whether nodes get GPUs. Without it, numGPUs and nameGPUs have no effect.
                  type: boolean
                  default: false
                numGPUs:
                  description: A node's GPUs; 1 if left out.
                  type: integer
                  minimum: 0
                  maximum: 64
                nameGPUs:
                  description: >-
                    A product, as in the node label nvidia.com/gpu.product, or a resource such as
                    nvidia.com/mig-1g.5gb.
                  type: string
                  pattern: ^((nvidia\.com/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                runtimeClassName:
                  description: The pods' RuntimeClass, such as nvidia where that is not the default.
                  type: string
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                runAsUser:
                  description: The pods' user, who must be able to write in /nfs; 1000 if left out.
                  type: integer
                  minimum: 1
                  maximum: 2147483647
                runAsGroup:
                  description: The pods' group; the user's number if left out.
                  type: integer
                  minimum: 0
                  maximum: 2147483647
            status:
              type: object
              properties:
                phase: {description: Ready or Waiting., type: string}
                readyNodes: {description: The nodes that take logins., type: integer}
                storagePath:
                  description: Where the data of /nfs is, as a host path or as pvc/NAME.
                  type: string
                sshSecret: {description: The name of the Secret with the SSH keys., type: string}
                observedGeneration: {type: integer, format: int64}
                conditions:
                  description: Ready, StorageReady and NodesReady.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      lastTransitionTime: {type: string, format: date-time}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: mpijobs.jmpi.alt
spec:
  group: jmpi.alt
  scope: Namespaced
  names:
    kind: MpiJob
    plural: mpijobs
    singular: mpijob
    # Where Kubeflow is installed too, "mpijob" may mean its kind.
    shortNames: [jmpijob, jmpijobs]
    categories: [jmpi]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Cluster, type: string, jsonPath: .spec.clusterName}
        - {name: Status, type: string, jsonPath: .status.phase}
        - {name: Result, type: string, jsonPath: .status.result}
        - {name: Exit, type: integer, jsonPath: .status.exitCode}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, jsonPath: .status.message}
        - {name: Folder, type: string, jsonPath: .status.executionFolder, priority: 1}
      schema:
        openAPIV3Schema:
          description: A command that runs once on an MpiCluster, after the jobs before it.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [jobName, clusterName, command]
              x-kubernetes-validations:
                - rule: self == oldSelf
                  message: a job cannot be changed; delete it, or make another
              properties:
                jobName:
                  description: What the names of the launcher and the execution folder begin with.
                  type: string
                  maxLength: 40
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                clusterName:
                  description: The clusterName of an MpiCluster in this namespace.
                  type: string
                  maxLength: 40
                  pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                command:
                  description: A command for /bin/sh, such as "jmpirun minife".
                  type: string
                  maxLength: 30000
                  pattern: ^\s*[^\s\x00][^\x00]*$
                deadlineSeconds:
                  description: How long the command may run. Time in the queue does not count.
                  type: integer
                  minimum: 1
                  maximum: 2147483647
                startDeadlineSeconds:
                  description: How long its launcher may take to start, in its turn; 600 if left out.
                  type: integer
                  minimum: 1
                  maximum: 2147483647
            status:
              type: object
              properties:
                phase: {description: "Waiting, Running or Finished.", type: string}
                result: {description: "Succeeded, Failed or DeadlineExceeded.", type: string}
                message: {description: "What the job waits for, or why it failed.", type: string}
                exitCode: {description: The command's exit status., type: integer}
                stdout: {description: The end of standard output., type: string}
                stderr: {description: The end of standard error., type: string}
                executionFolder:
                  description: The command's working folder, with the whole files stdout and stderr.
                  type: string
                launcher: {description: The name of the Job that runs the command., type: string}
                startTime: {type: string, format: date-time}
                completionTime: {type: string, format: date-time}
                ticket: {description: Orders jobs that were made in the same second., type: string}
                conditions:
                  description: Finished, Succeeded and Failed.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      lastTransitionTime: {type: string, format: date-time}
---
apiVersion: v1
kind: Namespace
metadata:
  name: jmpi-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: jmpi-operator
  namespace: jmpi-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: jmpi-operator
rules:
  - apiGroups: [jmpi.alt]
    resources: [mpiclusters, mpijobs]
    verbs: [list, watch]
  - apiGroups: [jmpi.alt]
    resources: [mpiclusters/status, mpijobs/status]
    verbs: [update]
  - apiGroups: [""]
    resources: [configmaps, services]
    verbs: [get, list, watch, create, patch]
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get, list, watch, create, patch]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, patch]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, deletecollection]
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
  # It can read no secret, and neither change nor delete a volume.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, create]
  - apiGroups: [""]
    resources: [secrets, persistentvolumes]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: jmpi-operator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: jmpi-operator}
subjects:
  - {kind: ServiceAccount, name: jmpi-operator, namespace: jmpi-system}
---
# Whoever may edit a namespace may use clusters and jobs in it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: jmpi-edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [jmpi.alt]
    resources: [mpiclusters, mpiclusters/scale, mpijobs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: jmpi-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [jmpi.alt]
    resources: [mpiclusters, mpijobs]
    verbs: [get, list, watch]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: jmpi-operator
  namespace: jmpi-system
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: jmpi-operator}
  template:
    metadata:
      labels: {app.kubernetes.io/name: jmpi-operator}
    spec:
      serviceAccountName: jmpi-operator
      enableServiceLinks: false
      # The user is the image's, unless the platform assigns one, as OpenShift does.
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: operator
          image: jmpi-operator:0.1.0
          env:
            # The folder under which a localVolumePath must lie. While it is empty, none is allowed.
            - {name: JMPI_VOLUME_ROOT, value: ""}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
