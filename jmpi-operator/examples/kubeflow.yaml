# miniFE under Kubeflow's MPI Operator, which needs none of jmpi's. Kubeflow makes one key pair, so
# that is the workers' host key too.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: minife
spec:
  slotsPerWorker: 1
  # A worker has no name until it is ready, which may take longer than jmpirun waits.
  launcherCreationPolicy: WaitForWorkersReady
  sshAuthMountPath: /etc/mpi-keys
  runPolicy:
    cleanPodPolicy: Running
    backoffLimit: 0
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          securityContext: &user
            runAsNonRoot: true
            runAsUser: 1000
            runAsGroup: 1000
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: launcher
              image: jmpi:0.1.0
              workingDir: /tmp
              command: [/bin/sh, -c]
              args:
                - >-
                  sed 's/^/jmpi-worker /' /etc/mpi-keys/id_rsa.pub >/tmp/known_hosts &&
                  exec jmpirun --ssh-option Port=2222 --ssh-option IdentityFile=/etc/mpi-keys/id_rsa
                  --ssh-option HostKeyAlias=jmpi-worker --ssh-option UserKnownHostsFile=/tmp/known_hosts
                  minife -nx 20 -ny 20 -nz 20
              securityContext: &unprivileged
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
    Worker:
      replicas: 2
      template:
        spec:
          securityContext: *user
          containers:
            - name: worker
              image: jmpi:0.1.0
              command: [jmpirun, serve, --port, "2222"]
              args:
                - --host-key
                - /etc/mpi-keys/id_rsa
                - --authorized-keys
                - /etc/mpi-keys/authorized_keys
              readinessProbe:
                tcpSocket: {port: 2222}
              resources:
                limits: {cpu: 1, memory: 1Gi}
              securityContext: *unprivileged
