#!/bin/sh
# Every command and flag. It runs in an empty folder, with `motes` on the path, and takes the folder above this one.
set -eux
fx=$1/effects
export SDL_VIDEODRIVER=dummy

# expect STATUS COMMAND...
expect() {
    wanted=$1
    shift
    status=0
    "$@" || status=$?
    test "$status" = "$wanted"
}

motes --version | tail -n 1 | grep -q '^simd: '
motes schema | grep -q '"emitter"'
motes list > list.txt
while read -r name settings; do
    grep -q "^$name " list.txt
    # shellcheck disable=SC2086
    motes hash "$name" --time 0 $settings
done < "$1/builtins.txt"

motes new torch
motes new snow --output torch.toml --force
motes check torch.toml "$fx/values.toml" --strict
expect 1 motes check "$fx/motion.toml" --strict
printf '[[emitter]]\n sped = 1' > bad.toml
expect 1 motes check bad.toml 2> errors.txt
grep -q '^bad.toml:2:2: ' errors.txt
expect 2 motes check --no-such-flag bad.toml

printf 'params = { v = 1, g = { y = 0 }, c = "#fff" }\n[[emitter]]\nname = "a"\nbursts = [{ count = 1 }]\nlife = 9\n' > a.toml
# shellcheck disable=SC2016
printf 'speed = "$v"\ndirection = 0\ngravity = "$g"\ncolor = "$c"\nwind = 1\ndraw = "square"\nsize = 2\n' >> a.toml
motes dump a.toml --time 1 --tick-rate 4 --fps 2 --seed 3 --set v=8 --set g=0,4 --set 'c=#ff0000' --at=-1,2 \
    --move 5,0 --wind 4,0 --effect-scale 2 --no-floor --no-colliders --threads 2 > dump.csv
printf 'emitter,id,x,y,vx,vy,age,life,width,height,rotation,r,g,b,a\na,0,19,6,20,8,1,9,4,4,0,1,0,0,1\n' | diff - dump.csv
slowest=$(motes --version | tail -n 1 | sed 's/.* //')
test "$(motes hash snow --time 9 --seek --simd "$slowest")" = "$(motes hash snow --time 9)"
motes bench a.toml --instances 2 --seconds 0.01 --json > bench.json
for key in live simd step_ns list_ns quads_ns; do
    grep -q "\"$key\"" bench.json
done
motes play a.toml torch --seconds 0.1

motes render torch -o a.png --time 1 --size 32x48 --scale 2 --camera 0,-8 --pan 1,0 --background '#102030'
motes render fire -o a.gif --seconds 0.2 --fps 10 --palette pico8 --no-dither --no-blur --outline white
motes render torch -o a.apng --loop --frames 2 --background transparent
motes render hit -o 'a_%02d.png' --frames 2
motes render hit -o sheet.png --sheet --frames 4 --columns 2 --padding 1 --max-size 32x32 --no-bleed --key-prefix k
motes render hit dust -o atlas.png --atlas --variants 2 --frames 2 --max-sheet-size 512x512
motes render hit -o cart.png --pico8
ls a.png a.gif a.apng a_00.png a_01.png sheet.png atlas.png atlas.json cart.png
for key in frames k3 frame spriteSourceSize sourceSize duration anchor animations meta image frameTags blend; do
    grep -q "\"$key\"" sheet.json
done

motes import "$fx/pixi.json" -o ours.toml --texture "$fx/sheet.png" --strict --force --pex-y-up
test "$(motes hash ours.toml --time 1)" = "$(motes hash "$fx/pixi.json" --texture "$fx/sheet.png" --time 1)"
