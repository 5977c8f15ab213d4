# The steps of test, lint and package that need .NET. It is part of ./dev, whose functions it uses.

csharp_project=$root/capi/bindings/csharp/package/Mindstack.csproj

# Debian has no .NET. Without it, only Mono runs the C# tests, and the others are skipped.
need_dotnet() {
    local prefix=$root/build/tools/dotnet
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_LTTNG=0
    export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=false
    export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_HOME=$root/build/dotnet/home
    mkdir -p "$DOTNET_CLI_HOME"
    [ -d "$prefix" ] || command -v micromamba >/dev/null || return 0
    need_conda dotnet dotnet-sdk=10
    export DOTNET_ROOT=$prefix/lib/dotnet
    export PATH=$DOTNET_ROOT:$PATH
}

require_dotnet() {
    need_dotnet
    command -v dotnet >/dev/null || fail "dotnet is missing; install the .NET 10 SDK, or micromamba"
}

# Its output is shown only if it fails.
dotnet_quietly() {
    local output
    output=$(dotnet "$@" 2>&1) || { printf '%s\n' "$output" >&2; exit 1; }
}

# build_csharp_layer build|pack OPTION...: the project needs no package, so its only source is a folder that has none.
build_csharp_layer() {
    dotnet_quietly "$1" "$csharp_project" --configuration Release --disable-build-servers \
        --artifacts-path "$root/build/dotnet/layer" "-p:RestoreSources=${csharp_project%/*}" "${@:2}"
}

# format_csharp [--verify-no-changes]
format_csharp() {
    local folder
    need_dotnet
    command -v dotnet >/dev/null || return 0
    for folder in capi/bindings/csharp docs/examples/csharp tests/bindings; do
        dotnet_quietly format whitespace "$root/$folder" --folder "$@"
    done
}

# The project turns .NET's analyzers on, and their warnings into errors.
lint_csharp() {
    need_dotnet
    command -v dotnet >/dev/null || { say "No .NET can be had, so the C# is not linted"; return 0; }
    format_csharp --verify-no-changes
    build_csharp_layer build
}

# package_csharp NATIVES OUT: NATIVES has a folder for each runtime id that was built, such as linux-x64.
package_csharp() {
    local natives out
    require_dotnet
    say "Packing the NuGet package and the Unity package"
    mkdir -p "$2"
    natives=$(realpath "$1") out=$(realpath "$2")
    rm -f "$out"/Mindstack.*.nupkg "$out"/com.mindstack.runtime-*.tgz
    # This comes first, since it checks what NATIVES holds.
    python3 "${csharp_project%/*}/unity.py" "$release" "$natives" "$out"
    build_csharp_layer pack --output "$out" "-p:Version=$release" "-p:Natives=$natives"
}

# try_nuget OUT: prints the last line of the guards example, as a new project with the package from OUT runs it.
try_nuget() (
    feed=$(realpath "$1")
    require_dotnet
    project=$(scratch_folder nuget-user)
    cd "$project" || exit
    unset LD_LIBRARY_PATH
    export NUGET_PACKAGES=$project/packages
    say "A new .NET project on the NuGet package"
    cat >nuget.config <<END
<configuration><packageSources><clear /><add key="packed" value="$feed" /></packageSources></configuration>
END
    dotnet_quietly new console --output game --no-restore --no-update-check
    dotnet_quietly add game package Mindstack --source "$feed"
    cp "$root/docs/examples/csharp/Guards.cs" game/Program.cs
    cat >game/First.cs <<'END'
// The debugger's library must load even when it is the first that the game asks for.
static class First
{
    [System.Runtime.CompilerServices.ModuleInitializer]
    internal static void Run() => new Mindstack.LiveDebugger().Dispose();
}
END
    dotnet_quietly build game --disable-build-servers --output built
    dotnet built/game.dll "$root/docs/examples/guards" | tail -1
    try_unity_package "$feed"
)

# A part of try_nuget, in its folder.
# Unity itself cannot be had. So its compiler, Roslyn, builds the package's sources as an assembly for .NET Standard, and
# the sample against that and a stand-in for the engine. It then plays the sample on the package's own plugin.
try_unity_package() {
    local sdk compile stand_ins=$root/tests/bindings/unity
    say "The Unity package, beside a stand-in for Unity"
    sdk=$(dotnet --list-sdks | sed -n '$s/\(.*\) \[\(.*\)\]/\2\/\1/p')
    compile=("$sdk/Roslyn/bincore/csc.dll" -nologo -warnaserror -langversion:9 "-r:$sdk/ref/netstandard.dll")
    tar -xzf "$1"/com.mindstack.runtime-*.tgz
    dotnet_quietly "${compile[@]}" -target:library -out:UnityEngine.dll "$stand_ins/StandIn.cs"
    dotnet_quietly "${compile[@]}" -target:library -out:Mindstack.dll -unsafe package/Runtime/*.cs
    dotnet_quietly "${compile[@]}" -r:UnityEngine.dll -r:Mindstack.dll -out:Player.dll \
        package/Samples~/*/*.cs "$stand_ins/Player.cs"
    cp built/game.runtimeconfig.json Player.runtimeconfig.json
    cp package/Plugins/linux-x64/*.so .
    dotnet Player.dll | grep -x 'The guard has reached the player.' >&2
}
