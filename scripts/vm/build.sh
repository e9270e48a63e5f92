#!/bin/bash
# usage: build.sh FOLDER JDK DEBIAN_PACKAGES CONDA_PACKAGES
# Makes a guest's kernel, initrd and root.img in FOLDER. Packages are unpacked and not installed, so
# none of their scripts runs, and this needs neither mounts nor chroot.
set -euo pipefail
guest=$1 jdk=$2 packages=$3 conda=$4
work=$(mktemp -d)
trap 'rm -rf "$work" "$guest.new"' EXIT
echo "building the guest in $guest"

# usage: unpack TREE PACKAGE... Unpacks those, Debian's essential ones, and all that they depend on.
unpack() {
  local tree=$1 cache=$1.apt
  mkdir -p "$cache/archives/partial" "$tree"/usr/{bin,sbin,lib,lib64}
  ln -s usr/{bin,sbin,lib,lib64} "$tree"
  apt-get install -qq --download-only --no-install-recommends -o Debug::NoLocking=1 \
    -o Dir::State::status=/dev/null -o Dir::Cache="$cache" -o APT::Sandbox::User="$(id -un)" \
    '?essential' mawk usr-is-merged "${@:2}"
  for package in "$cache"/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" |
      tar -x -C "$tree" --keep-directory-symlink --exclude='./usr/share/'{doc,info,locale,man}
  done
  # What their scripts would have done.
  cp "$tree/usr/share/base-passwd/passwd.master" "$tree/etc/passwd"
  cp "$tree/usr/share/base-passwd/group.master" "$tree/etc/group"
  ln -s mawk "$tree/usr/bin/awk"
  rmdir "$tree/var/run"
  ln -s /run "$tree/var/run"
}

tree=$work/root
# shellcheck disable=SC2086
unpack "$tree" linux-image-amd64 busybox-static kmod iproute2 procps $packages
mkdir -p "$tree$jdk" "$tree"/{checkout,out,opt,srv}
tar -C "$jdk" -ch --exclude=src.zip . | tar -x -C "$tree$jdk"
# shellcheck disable=SC2086
[ -z "$conda" ] || micromamba create -q -y -p "$tree/opt/conda" --override-channels -c conda-forge $conda
busybox=$tree/usr/bin/busybox
version=$(ls "$tree/usr/lib/modules")
(exec -a depmod "$tree/usr/bin/kmod" -b "$tree" "$version")

# A base for container images, so that no registry is needed.
unpack "$work/base"
tar -C "$work/base" -cf "$tree/srv/base.tar" .

mkdir -p "$guest.new" "$work/initrd"
cp "$busybox" "${0%/*}/init" "$work/initrd"
(exec -a modprobe "$tree/usr/bin/kmod" -d "$tree" -S "$version" --show-depends -a \
  virtio_pci virtio_blk crc32c_generic ext4 9pnet_virtio 9p) |
  awk '$1 == "insmod" && !seen[$2]++ { print $2 }' | while read -r module; do
  cp "$module" "$work/initrd"
  basename "$module"
done >"$work/initrd/modules"
(cd "$work/initrd" && find . | "$busybox" cpio -o -H newc 2>/dev/null) >"$guest.new/initrd"
mv "$tree/boot/vmlinuz-$version" "$guest.new/kernel"
mke2fs -q -t ext4 -O ^has_journal -d "$tree" "$guest.new/root.img" 16G >/dev/null
mv "$guest.new" "$guest"
