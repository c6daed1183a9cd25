# A Homebrew formula, for a tap of your own. It has not been run: see docs/guides/install.md.
class Aite < Formula
  desc "Browser tests as small scripts that drive a real Chrome"
  license "Apache-2.0"
  head "@REPOSITORY@", using: :git, branch: "main"

  # The build's scripts use GNU's tools and a newer bash. The installed ones do not.
  depends_on "bash" => :build
  depends_on "coreutils" => :build
  depends_on "gnu-sed" => :build
  depends_on "lowdown" => :build
  depends_on "make" => :build
  depends_on "node" => :build
  depends_on "pkgconf" => :build

  depends_on "cjson"
  depends_on "curl"
  depends_on "flock"
  depends_on "jq"
  depends_on "libcsv"
  depends_on "libedit"
  depends_on "libmicrohttpd"
  depends_on "libpng"
  depends_on "libpsl"
  depends_on "libwebsockets"
  depends_on "libyaml"
  depends_on macos: :ventura
  depends_on "openssl@3"
  depends_on "pcre2"
  depends_on "sqlite"
  depends_on "utf8proc"

  uses_from_macos "zlib"

  def install
    %w[coreutils gnu-sed make].each do |tool|
      ENV.prepend_path "PATH", Formula[tool].opt_libexec/"gnubin"
    end
    system "make", "install", "PREFIX=#{prefix}"
  end

  def caveats
    "aite drives Google Chrome, Chromium or Microsoft Edge. `aite doctor` says whether it finds one."
  end

  test do
    system bin/"aite", "init"
    assert_match '"type":"test"', shell_output("#{bin}/aite parse scripts")
  end
end
