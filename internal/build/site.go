package main

func buildSite() error {
	return copyFiles("www/*.html", "dist")
}
