# Installs Photofinish's two programs on Windows, after checking the archive's checksum.
#
#   install.ps1 [DIR]    DIR is %LOCALAPPDATA%\Programs\Photofinish by default, and is added to your PATH

# In a block, so that under `iex` its settings stay out of the caller's session.
& {
    param([string] $Dir = (Join-Path $env:LOCALAPPDATA 'Programs\Photofinish'))

    $ErrorActionPreference = 'Stop'
    # Windows PowerShell downloads many times slower while it draws a progress bar.
    $ProgressPreference = 'SilentlyContinue'

    # scripts/release fills these in.
    $version = '@VERSION@'
    $downloads = '@DOWNLOADS@'

    if ($downloads.StartsWith('@')) {
        throw "This copy belongs to no release. Take install.ps1 from the repository's releases."
    }
    # A 32-bit PowerShell has the real processor in the first. Windows on ARM runs x86-64 programs.
    $processor = if ($env:PROCESSOR_ARCHITEW6432) { $env:PROCESSOR_ARCHITEW6432 } else { $env:PROCESSOR_ARCHITECTURE }
    if ($processor -notin 'AMD64', 'ARM64') {
        throw 'There is no archive for this system: it needs 64-bit Windows.'
    }

    $name = "photofinish-$version-x86_64-pc-windows-msvc"
    $work = (New-Item -ItemType Directory (Join-Path ([IO.Path]::GetTempPath()) (New-Guid))).FullName
    try {
        Write-Host "Downloading $name.zip"
        foreach ($file in "$name.zip", "$name.zip.sha256") {
            Invoke-WebRequest -UseBasicParsing "$downloads/$file" -OutFile (Join-Path $work $file)
        }
        $archive = Join-Path $work "$name.zip"
        $expected = "$(Get-Content -LiteralPath "$archive.sha256")".Split(' ')[0]
        if ((Get-FileHash -LiteralPath $archive -Algorithm SHA256).Hash -ne $expected) {
            throw 'The archive does not match its checksum. Nothing was installed: try again.'
        }
        # Windows does not let a running program be replaced.
        if (Get-Process photofinish-server, photofinish -ErrorAction SilentlyContinue |
                Where-Object { $_.Path -and (Split-Path $_.Path) -eq $Dir }) {
            throw 'Photofinish is running. Stop it, and try again.'
        }

        Expand-Archive -LiteralPath $archive $work
        $Dir = (New-Item -ItemType Directory -Force $Dir).FullName
        foreach ($file in 'photofinish-server.exe', 'photofinish.exe', 'Start Photofinish.cmd') {
            Copy-Item -LiteralPath (Join-Path (Join-Path $work $name) $file) $Dir -Force
        }
    }
    finally {
        Remove-Item -LiteralPath $work -Recurse -Force
    }

    $path = "$([Environment]::GetEnvironmentVariable('Path', 'User'))"
    if ($Dir -notin $path.Split(';')) {
        [Environment]::SetEnvironmentVariable('Path', "$path;$Dir".TrimStart(';'), 'User')
        $env:Path += ";$Dir"
    }
    Write-Host "Photofinish $version is in $Dir."
    Write-Host
    Write-Host '  For friends on this network:  photofinish-server --open'
    Write-Host '  For friends anywhere:         photofinish-server --open --share'
} @args
