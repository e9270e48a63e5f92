# jmpi's image, built by a real Docker engine, and jobs in it under limits that the kernel enforces.
# packages: docker.io
. /out/scripts/images.sh
echo docker:x:900:user >>/etc/group
build_images jmpi >/out/build.log

in_docker() {
  as_user $jmpirun --container jmpi:0.1.0 --container-engine docker "$@"
}

minife_gives_the_residual_of_bare_metal() {
  in_docker -np 2 minife -nx 20 -ny 20 -nz 20 | contains "$residual"
}

a_full_heap_gives_an_error_and_not_a_kill() {
  in_docker --container-option={--memory,--memory-swap}="$1" -np 2 -cp /work FillHeap |
    grep -c OutOfMemoryError | contains '^2$'
}

a_heap_beyond_the_limit_is_killed() {
  if in_docker --container-option={--memory,--memory-swap}=400m -J-Xmx1g -np 1 -cp /work FillHeap \
    >killed 2>&1; then
    return 1
  fi
  contains 'SIGKILL|memory' <killed
}

a_study_compares_docker_with_bare_metal() {
  cat >study.toml <<END
[[environment]]
name = "bare-metal"

[[environment]]
name = "docker"
container = "jmpi:0.1.0"
jmpirun = ["--container-engine=docker", "--host-timeout=300"]
END
  as_user jmpibench scale --study study.toml --apps minife --mode strong --ranks 1,2 --size 16 \
    --repetitions 1 --cold
  # Emulated times say nothing of Docker's cost, so every point must merely be there.
  as_user jmpibench compare scale.csv --threshold 0 --format csv >compared || [ $? = 1 ]
  cat compared
  grep -c '^minife,strong,[12],[0-9]' compared | contains '^2$'
}

no_container_is_left() {
  [ -z "$(docker ps --all --quiet --filter label=jmpi)" ]
}

check minife_gives_the_residual_of_bare_metal
check a_full_heap_gives_an_error_and_not_a_kill 400m
check a_heap_beyond_the_limit_is_killed
check a_study_compares_docker_with_bare_metal
check no_container_is_left
